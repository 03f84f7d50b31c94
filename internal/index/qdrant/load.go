package qdrant

import (
	"context"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"time"

	api "github.com/qdrant/go-client/qdrant"

	"github.com/troupe/troupe/internal/index"
	"github.com/troupe/troupe/pkg/shop"
)

const (
	// format rises when the same catalog would give other terms or payloads.
	format = 2

	pointsPerCall = 200
	callsPerPass  = 50
	callTimeout   = time.Minute
)

// Catalog is what to load.
type Catalog struct {
	Index *index.Index
	// Vectors are nil, or one for each product.
	Vectors [][]float32
	// Identity is the same in all copies with the same products and embedding model.
	Identity string
	// Published orders catalogs: the alias never moves to an earlier one.
	Published time.Time
}

// Load makes sure that a catalog is in a collection of its own, then points the alias at it and
// drops all but the one before. Copies may load the same catalog at once.
func (c *Client) Load(ctx context.Context, catalog Catalog) (index.Store, error) {
	digest := sha256.Sum256(fmt.Append(nil, format, catalog.Identity))
	suffix := fmt.Sprintf("_%x", digest[:8])
	existing, err := c.collections(ctx)
	if err != nil {
		return nil, fmt.Errorf("list Qdrant's collections: %w", err)
	}
	name := fmt.Sprintf("%s_%020d%s", c.alias, max(0, catalog.Published.UnixMicro()), suffix)
	// A copy that starts later may know the catalog from a later release.
	if at := slices.IndexFunc(existing, func(other string) bool { return other[len(other)-len(suffix):] == suffix }); at >= 0 {
		name = existing[at]
	} else if err := c.create(ctx, name, catalog.Vectors); err != nil {
		return nil, fmt.Errorf("create collection %s: %w", name, err)
	}
	if err := c.fill(ctx, name, catalog); err != nil {
		return nil, fmt.Errorf("fill collection %s: %w", name, err)
	}
	if err := c.promote(ctx, name); err != nil {
		return nil, fmt.Errorf("switch alias %s: %w", c.alias, err)
	}
	return &store{c.api, name, catalog.Index}, nil
}

// collections returns this alias's collections, earliest first.
func (c *Client) collections(ctx context.Context) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	names, err := c.api.ListCollections(ctx)
	own := regexp.MustCompile(`^` + regexp.QuoteMeta(c.alias) + `_\d{20}_[0-9a-f]{16}$`)
	names = slices.DeleteFunc(names, func(name string) bool { return !own.MatchString(name) })
	slices.Sort(names)
	return names, err
}

func (c *Client) create(ctx context.Context, name string, vectors [][]float32) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	dense := map[string]*api.VectorParams{}
	if len(vectors) > 0 {
		dense[meaningVector] = &api.VectorParams{Size: uint64(len(vectors[0])), Distance: api.Distance_Cosine}
	}
	err := c.api.CreateCollection(ctx, &api.CreateCollection{
		CollectionName: name, VectorsConfig: api.NewVectorsConfigMap(dense),
		SparseVectorsConfig: api.NewSparseVectorsConfig(map[string]*api.SparseVectorParams{wordsVector: {}}),
	})
	if err != nil {
		if exists, _ := c.api.CollectionExists(ctx, name); exists { // another copy was first
			return nil
		}
	}
	return err
}

func (c *Client) fill(ctx context.Context, name string, catalog Catalog) error {
	total := uint32(catalog.Index.Len())
	prepare, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	count, err := c.api.Count(prepare, &api.CountPoints{CollectionName: name, Exact: new(true)})
	if err != nil || count == uint64(total) {
		return err
	}
	// Strict mode refuses filters on fields without an index.
	for field, kind := range map[string]api.FieldType{"offers[].price": api.FieldType_FieldTypeFloat, "offers[].in_stock": api.FieldType_FieldTypeBool} {
		request := &api.CreateFieldIndexCollection{CollectionName: name, FieldName: field, FieldType: &kind, Wait: new(true)}
		if _, err := c.api.CreateFieldIndex(prepare, request); err != nil {
			return err
		}
	}
	for from := uint32(0); from < total; from += pointsPerCall * callsPerPass {
		var points []*api.PointStruct
		for i, weights := range catalog.Index.Weights(from, min(total, from+pointsPerCall*callsPerPass)) {
			points = append(points, pointOf(catalog, from+uint32(i), weights))
		}
		for batch := range slices.Chunk(points, pointsPerCall) {
			call, cancel := context.WithTimeout(ctx, callTimeout)
			_, err := c.api.Upsert(call, &api.UpsertPoints{CollectionName: name, Points: batch, Wait: new(true)})
			if cancel(); err != nil {
				return err
			}
		}
	}
	return nil
}

// pointOf lists a dated sale as an offer beside the usual price, since either may hold.
func pointOf(catalog Catalog, number uint32, weights []index.Weight) *api.PointStruct {
	product := catalog.Index.Product(number)
	var offers []*api.Value
	offer := func(price shop.Price, inStock bool) {
		offers = append(offers, api.NewValueFromFields(map[string]*api.Value{
			"price": api.NewValueDouble(float64(price)), "in_stock": api.NewValueBool(inStock),
		}))
	}
	for _, variant := range product.Variants {
		if offer(variant.Price, variant.InStock); variant.Sale != nil {
			offer(variant.Sale.Price, variant.InStock)
		}
	}
	vectors := map[string]*api.Vector{wordsVector: api.NewVectorSparse(sparse(weights))}
	if catalog.Vectors != nil {
		vectors[meaningVector] = api.NewVectorDense(catalog.Vectors[number])
	}
	return &api.PointStruct{
		Id: api.NewIDNum(uint64(number)), Vectors: api.NewVectorsMap(vectors),
		Payload: map[string]*api.Value{"id": api.NewValueString(product.ID), "offers": api.NewValueFromList(offers...)},
	}
}

func (c *Client) promote(ctx context.Context, name string) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	aliases, err := c.api.ListAliases(ctx)
	if err != nil {
		return err
	}
	changes, before := []*api.AliasOperations{api.NewAliasCreate(c.alias, name)}, ""
	for _, alias := range aliases {
		if alias.GetAliasName() == c.alias {
			changes, before = append([]*api.AliasOperations{api.NewAliasDelete(c.alias)}, changes...), alias.GetCollectionName()
		}
	}
	if before >= name {
		return nil
	}
	if err := c.api.UpdateAliases(ctx, changes); err != nil {
		return err
	}
	existing, err := c.collections(ctx)
	for _, old := range existing {
		if old < name && old != before {
			_ = c.api.DeleteCollection(ctx, old) // another copy may be first, or the next load will do it
		}
	}
	return err
}
