package api

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"

	"github.com/troupe/troupe/internal/catalog"
	"github.com/troupe/troupe/internal/shopdata"
)

// The form fields of PUT /v1/shop that hold files.
const (
	FieldCatalog  = "catalog"
	FieldPolicies = "policies"
	FieldTeams    = "teams"
)

// LinesType asks PUT /v1/shop for a LoadLine as each stage ends, in place of one answer.
const LinesType = "application/x-ndjson"

// LoadLine is one line of a load's progress. The last has Loaded or Problem.
type LoadLine struct {
	Progress string   `json:"progress,omitempty"`
	Loaded   *Loaded  `json:"loaded,omitempty"`
	Problem  *Problem `json:"problem,omitempty"`
}

// Load uploads a shop's files and waits until every copy serves them.
func (c Client) Load(ctx context.Context, files shopdata.Files, options catalog.Options, progress func(string)) (Loaded, error) {
	query := url.Values{"currency": {options.Currency}, "shop_url": {options.BaseURL}, "decimal": {options.Decimal}}
	for field, column := range options.Columns {
		query.Add("column", field+"="+column)
	}
	if files.Demo {
		query.Set("demo", "true")
	}
	body, upload := io.Pipe()
	form := multipart.NewWriter(upload)
	go func() { upload.CloseWithError(writeFiles(form, files)) }()
	response, err := c.send(ctx, http.MethodPut, "/v1/shop?"+query.Encode(), body, http.Header{
		"Content-Type": {form.FormDataContentType()}, "Accept": {LinesType}, "Expect": {"100-continue"},
	})
	if err != nil {
		return Loaded{}, err
	}
	defer response.Body.Close()
	for lines := json.NewDecoder(response.Body); ; {
		var line LoadLine
		switch err := lines.Decode(&line); {
		case err != nil:
			return Loaded{}, fmt.Errorf("the gateway's answer broke off, so the load may or may not have happened: %w", err)
		case line.Problem != nil:
			return Loaded{}, line.Problem
		case line.Loaded != nil:
			return *line.Loaded, nil
		}
		progress(line.Progress)
	}
}

func writeFiles(form *multipart.Writer, files shopdata.Files) error {
	for field, list := range map[string][]shopdata.File{FieldCatalog: files.Catalogs, FieldPolicies: files.Policies, FieldTeams: files.Teams} {
		for _, file := range list {
			part, err := form.CreateFormFile(field, file.Name)
			if err == nil {
				_, err = part.Write(file.Data)
			}
			if err != nil {
				return err
			}
		}
	}
	return form.Close()
}
