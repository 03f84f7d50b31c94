package network

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
)

type matrix blas32.General

func newMatrix(rows, cols int) matrix {
	return matrix{Rows: rows, Cols: cols, Stride: cols, Data: make([]float32, rows*cols)}
}

// UnmarshalJSON reads rows of bfloat16 numbers, which are the upper halves of float32's.
func (m *matrix) UnmarshalJSON(text []byte) error {
	var stored struct {
		Rows int
		Data []byte
	}
	if err := json.Unmarshal(text, &stored); err != nil {
		return err
	}
	*m = newMatrix(stored.Rows, len(stored.Data)/2/stored.Rows)
	for i := range m.Data {
		m.Data[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(stored.Data[2*i:])) << 16)
	}
	return nil
}

func (m matrix) row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

// columns returns some of a matrix's columns, without a copy.
func (m matrix) columns(first, n int) matrix {
	return matrix{Rows: m.Rows, Cols: n, Stride: m.Stride, Data: m.Data[first:]}
}

func (m matrix) transposed() matrix {
	t := newMatrix(m.Cols, m.Rows)
	for i := range m.Rows {
		for j, value := range m.row(i) {
			t.Data[j*t.Stride+i] = value
		}
	}
	return t
}

func (m matrix) addProduct(a, b matrix) {
	blas32.Gemm(blas.NoTrans, blas.NoTrans, 1, blas32.General(a), blas32.General(b), 1, blas32.General(m))
}

// rectified sets what is negative to zero, in place.
func (m matrix) rectified() matrix {
	for i, value := range m.Data {
		m.Data[i] = max(value, 0)
	}
	return m
}

type linear struct{ Weights, Bias matrix }

func (l linear) apply(in matrix) matrix {
	out := matrix{Rows: in.Rows, Cols: l.Bias.Cols, Stride: l.Bias.Cols, Data: slices.Repeat(l.Bias.Data, in.Rows)}
	out.addProduct(in, l.Weights)
	return out
}

// norm is layer normalization.
type norm struct{ Gain, Bias matrix }

func (n norm) apply(in matrix) matrix {
	const epsilon = 1e-5
	out := newMatrix(in.Rows, in.Cols)
	for i := range in.Rows {
		var sum, squares float32
		for _, value := range in.row(i) {
			sum += value
			squares += value * value
		}
		mean := sum / float32(in.Cols)
		scale := 1 / float32(math.Sqrt(float64(max(squares/float32(in.Cols)-mean*mean, 0)+epsilon)))
		for j, value := range in.row(i) {
			out.Data[i*out.Stride+j] = (value-mean)*scale*n.Gain.Data[j] + n.Bias.Data[j]
		}
	}
	return out
}

func add(to, more []float32) {
	for i, value := range more {
		to[i] += value
	}
}

func raise(to, floor []float32) {
	for i, value := range floor {
		to[i] = max(to[i], value)
	}
}

// negligible is how far below the best score a share rounds to nothing. Most do, and cost no work.
const negligible = 10

func softmax(scores []float32) {
	best, sum := slices.Max(scores), float32(0)
	for i, score := range scores {
		scores[i] = 0
		if best-score < negligible {
			scores[i] = float32(math.Exp(float64(score - best)))
			sum += scores[i]
		}
	}
	for i := range scores {
		scores[i] /= sum
	}
}
