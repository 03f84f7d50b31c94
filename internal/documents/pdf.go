package documents

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/troupe/troupe/internal/htmltext"
)

// What one PDF may take.
const (
	maxPages       = 2000
	maxPDFTime     = 5 * time.Minute
	maxMemoryPages = 8192 // of 64 KB
)

// sandbox runs PDFium as WebAssembly, which gives it no files and bounds its memory and time. It
// reads one file at a time, each in a fresh instance.
type sandbox struct {
	mu   sync.Mutex
	pool pdfium.Pool
	// stop ends whatever the pool is running, for good.
	stop context.CancelFunc
}

var pdfSandbox sandbox

func readPDF(data []byte) (htmltext.Page, error) {
	pages, err := pdfSandbox.read(data)
	if err != nil {
		return htmltext.Page{}, err
	}
	spans := withoutMargins(pages)
	if len(spans) == 0 {
		return htmltext.Page{}, errors.New("the PDF holds no text, as in a scan: run text recognition (OCR) on it, or load the original")
	}
	blocks, err := layOut(spans)
	return htmltext.Page{Blocks: blocks}, err
}

func (s *sandbox) read(data []byte) ([][]span, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	engine, err := s.instance()
	if err != nil {
		return nil, fmt.Errorf("start the PDF reader: %w", err)
	}
	limit := time.AfterFunc(maxPDFTime, s.stop)
	defer limit.Stop()
	pages, err := pdfPages(engine, data)
	_ = engine.Close() // it frees the instance even if PDFium has crashed
	if !limit.Stop() {
		_ = s.pool.Close()
		s.pool = nil
		return nil, fmt.Errorf("the PDF took over %v to read: split it", maxPDFTime)
	}
	return pages, err
}

func (s *sandbox) instance() (pdfium.Pdfium, error) {
	if s.pool == nil {
		config := wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(maxMemoryPages).WithCloseOnContextDone(true)
		// Compiling takes seconds, so the result is kept. A cache that is read-only or damaged is done without.
		cache, err := userCache()
		if err == nil {
			err = s.start(config.WithCompilationCache(cache))
		}
		if err != nil {
			if err = s.start(config); err != nil {
				return nil, err
			}
		}
	}
	return s.pool.GetInstance(maxPDFTime)
}

func userCache() (wazero.CompilationCache, error) {
	folder, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	return wazero.NewCompilationCacheWithDir(filepath.Join(folder, "troupe"))
}

func (s *sandbox) start(config wazero.RuntimeConfig) (err error) {
	ctx, stop := context.WithCancel(experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)))
	s.stop = stop
	s.pool, err = webassembly.Init(webassembly.Config{
		Context: ctx, MaxTotal: 1, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard, RuntimeConfig: config,
	})
	return err
}

func pdfPages(engine pdfium.Pdfium, data []byte) ([][]span, error) {
	opened, err := engine.OpenDocument(&requests.OpenDocument{File: &data})
	if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
		return nil, errors.New("the PDF is encrypted: save a copy with no password")
	}
	if err != nil {
		return nil, fmt.Errorf("the file is damaged, or is not a PDF (%w)", err)
	}
	count, err := engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return nil, fmt.Errorf("the file is damaged: %w", err)
	}
	if count.PageCount > maxPages {
		return nil, fmt.Errorf("the PDF has over %d pages: split it", maxPages)
	}
	pages, size := make([][]span, count.PageCount), 0
	for i := range pages {
		text, err := engine.GetPageTextStructured(&requests.GetPageTextStructured{
			Page: requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: i}},
			Mode: requests.GetPageTextStructuredModeChars, CollectFontInformation: true,
		})
		if err != nil {
			return nil, fmt.Errorf("page %d is damaged: %w", i+1, err)
		}
		if size += len(text.Chars); size > maxTextBytes {
			return nil, errTooMuchText
		}
		pages[i] = spansOf(text.Chars, i)
	}
	return pages, nil
}
