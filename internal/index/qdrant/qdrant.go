// Package qdrant keeps a catalog's terms and vectors in Qdrant, where any number of copies of the
// search service share them.
package qdrant

import (
	"context"
	"fmt"
	"hash/crc32"
	"maps"
	"net/url"
	"slices"
	"strconv"

	api "github.com/qdrant/go-client/qdrant"

	"github.com/troupe/troupe/internal/index"
)

const (
	restPort = 6333
	grpcPort = 6334

	wordsVector   = "words"
	meaningVector = "meaning"

	// mostUpdated is how many products with new prices a query names as exceptions to its filter.
	mostUpdated = 5000
)

// Client is a connection to Qdrant.
type Client struct {
	api   *api.Client
	alias string
}

// Connect prepares a connection, which is made on first use. The alias will name the current
// catalog. A URL with no port, or with the REST port, stands for the gRPC port beside it.
func Connect(address, apiKey, alias string) (*Client, error) {
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, fmt.Errorf("the Qdrant URL must look like http://localhost:%d", grpcPort)
	}
	port, _ := strconv.Atoi(u.Port()) // Parse has checked it
	if port == 0 || port == restPort {
		port = grpcPort
	}
	client, err := api.NewClient(&api.Config{
		Host: u.Hostname(), Port: port, APIKey: apiKey, UseTLS: u.Scheme == "https", SkipCompatibilityCheck: true,
	})
	if err != nil {
		return nil, fmt.Errorf("connect to Qdrant: %w", err)
	}
	return &Client{client, alias}, nil
}

// Close ends the connection.
func (c *Client) Close() error { return c.api.Close() }

// store queries its own collection and not the alias, which may move while it still serves.
type store struct {
	api        *api.Client
	collection string
	ix         *index.Index
}

// Candidates implements index.Store. A hybrid query takes the best by words and the best by
// meaning, and scores them all by meaning.
func (s *store) Candidates(ctx context.Context, request index.Request) ([]index.Candidate, error) {
	filter, limit := s.filter(request), new(uint64(request.Limit))
	byWords := api.NewQuerySparse(sparse(request.Terms))
	query := &api.QueryPoints{CollectionName: s.collection, Query: byWords, Using: new(wordsVector), Filter: filter, Limit: limit}
	if request.Vector != nil {
		query.Query, query.Using, query.Limit = api.NewQueryDense(request.Vector), new(meaningVector), new(2**limit)
		query.Prefetch = []*api.PrefetchQuery{{Query: query.Query, Using: query.Using, Filter: filter, Limit: limit}}
		if len(request.Terms) > 0 {
			query.Prefetch = append(query.Prefetch, &api.PrefetchQuery{Query: byWords, Using: new(wordsVector), Filter: filter, Limit: limit})
		}
	} else if len(request.Terms) == 0 {
		return nil, nil
	}
	points, err := s.api.Query(ctx, query)
	if err != nil {
		return nil, fmt.Errorf("query Qdrant: %w", err)
	}
	candidates := make([]index.Candidate, len(points))
	for i, point := range points {
		if point.GetId().GetNum() >= uint64(s.ix.Len()) {
			return nil, fmt.Errorf("collection %s holds points of another catalog", s.collection)
		}
		candidates[i].Product = uint32(point.GetId().GetNum())
		if request.Vector != nil {
			candidates[i].Similarity = point.GetScore()
		}
	}
	return candidates, nil
}

// Vectors implements index.Store. Qdrant keeps the vectors of a cosine index at length one.
func (s *store) Vectors(ctx context.Context, products []uint32) ([][]float32, error) {
	points, err := s.api.Get(ctx, &api.GetPoints{
		CollectionName: s.collection, Ids: pointIDs(products), WithPayload: api.NewWithPayload(false), WithVectors: api.NewWithVectorsInclude(meaningVector),
	})
	if err != nil {
		return nil, fmt.Errorf("get vectors from Qdrant: %w", err)
	}
	var vectors [][]float32
	for _, point := range points {
		if vector := point.GetVectors().GetVectors().GetVectors()[meaningVector].GetDenseVector().GetData(); vector != nil {
			vectors = append(vectors, vector)
		}
	}
	return vectors, nil
}

// filter lets through every product that may meet the request. A collection keeps the prices that
// it was loaded with, so that copies never race to write, and updated products are exceptions.
func (s *store) filter(request index.Request) *api.Filter {
	filter := &api.Filter{}
	if request.Among != nil {
		filter.Must = append(filter.Must, api.NewHasID(pointIDs(request.Among)...))
	}
	var offer []*api.Condition
	if limit := request.Offer.MinPrice; limit != nil {
		offer = append(offer, api.NewRange("price", &api.Range{Gte: new(float64(*limit))}))
	}
	if limit := request.Offer.MaxPrice; limit != nil {
		offer = append(offer, api.NewRange("price", &api.Range{Lte: new(float64(*limit))}))
	}
	if request.Offer.InStock {
		offer = append(offer, api.NewMatchBool("in_stock", true))
	}
	if len(offer) == 0 {
		return filter
	}
	if updated := s.ix.Updated(); len(updated) <= mostUpdated {
		filter.Should = []*api.Condition{api.NewNestedFilter("offers", &api.Filter{Must: offer})}
		if len(updated) > 0 {
			filter.Should = append(filter.Should, api.NewHasID(pointIDs(updated)...))
		}
	}
	return filter
}

func pointIDs(products []uint32) []*api.PointId {
	ids := make([]*api.PointId, len(products))
	for i, product := range products {
		ids[i] = api.NewIDNum(uint64(product))
	}
	return ids
}

// sparse numbers terms by a hash. A rare collision only adds a candidate.
func sparse(weights []index.Weight) (indices []uint32, values []float32) {
	byHash := make(map[uint32]float32, len(weights))
	for _, weight := range weights {
		byHash[crc32.ChecksumIEEE([]byte(weight.Term))] += weight.Value
	}
	indices = slices.Sorted(maps.Keys(byHash))
	for _, hash := range indices {
		values = append(values, byHash[hash])
	}
	return indices, values
}
