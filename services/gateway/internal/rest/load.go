package rest

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/catalog"
	"github.com/troupe/troupe/internal/demo"
	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

const (
	maxUpload  = 2 * catalog.MaxBytes
	sampleSize = 20
)

func (h door) release(w http.ResponseWriter, r *http.Request, _ desk.Caller) error {
	release, err := h.Shop.Current(r.Context())
	if err != nil {
		return err
	}
	return desk.WriteJSON(w, http.StatusOK, api.Shop{
		Version: release.Version, Demo: release.Demo, LoadedAt: release.PublishedAt,
		Products: release.Catalog.Count, Passages: release.Passages.Count, Teams: release.Teams.Count,
	})
}

// upload is one request to replace parts of the shop.
type upload struct {
	files   shopdata.Files
	options catalog.Options
	preview bool
}

func (h door) load(w http.ResponseWriter, r *http.Request, _ desk.Caller) error {
	up, err := readUpload(w, r)
	if err != nil {
		return err
	}
	if !headerHas(r, "Accept", api.LinesType) {
		loaded, err := h.publish(r.Context(), &up, func(string) {})
		if err != nil {
			return err
		}
		return desk.WriteJSON(w, http.StatusOK, loaded)
	}
	w.Header().Set("Content-Type", api.LinesType)
	say := func(line api.LoadLine) {
		if json.NewEncoder(w).Encode(line) == nil {
			_ = http.NewResponseController(w).Flush()
		}
	}
	if loaded, err := h.publish(r.Context(), &up, func(line string) { say(api.LoadLine{Progress: line}) }); err != nil {
		say(api.LoadLine{Problem: desk.ProblemOf(r.Context(), err)})
	} else {
		say(api.LoadLine{Loaded: &loaded})
	}
	return nil
}

func (h door) publish(ctx context.Context, up *upload, progress func(string)) (api.Loaded, error) {
	contents, summary, err := shopdata.Parse(up.files, up.options, progress)
	up.files = shopdata.Files{} // which are as large as what was read from them
	if err == nil && contents.Teams != nil {
		err = h.CheckTeams(contents.Teams)
	}
	if err != nil {
		return api.Loaded{}, desk.Refuse(http.StatusUnprocessableEntity, "%s", err)
	}
	loaded := api.Loaded{Summary: summary, Sample: api.Sample{Products: sample(contents.Products), Passages: sample(contents.Passages)}}
	if up.preview {
		return loaded, nil
	}
	progress("Storing " + summary.String())
	release, err := h.Shop.Publish(ctx, contents)
	if err != nil {
		return loaded, desk.Refuse(http.StatusServiceUnavailable, "%s", err)
	}
	if contents.Demo && !release.Demo {
		return loaded, desk.Refuse(http.StatusConflict, "demo: a real shop is loaded, and the demo never replaces one")
	}
	progress("Waiting for every copy to switch")
	loaded.Version = release.Version
	if loaded.Copies, err = h.Shop.AwaitCopies(ctx, release); err != nil {
		return loaded, desk.Refuse(http.StatusBadGateway, "the files are stored, but not every copy serves them yet: %s", err)
	}
	return loaded, nil
}

// sample copies, so that the rest can be freed while the services build their indexes.
func sample[T any](all []T) []T { return append([]T{}, all[:min(len(all), sampleSize)]...) }

func readUpload(w http.ResponseWriter, r *http.Request) (up upload, err error) {
	query := r.URL.Query()
	if up.options, err = readOptions(query); err != nil {
		return up, err
	}
	if up.preview, err = flag(query, "preview"); err != nil {
		return up, err
	}
	if wantsDemo, err := flag(query, "demo"); wantsDemo || err != nil {
		up.files = demo.Files()
		return up, err
	}
	_ = http.NewResponseController(w).SetReadDeadline(time.Time{}) // gigabytes may take longer than other bodies
	r.Body = http.MaxBytesReader(w, r.Body, maxUpload)
	up.files, err = readFiles(r)
	if tooLarge := new(http.MaxBytesError); errors.As(err, &tooLarge) {
		return up, desk.Refuse(http.StatusRequestEntityTooLarge, "the files are larger than %d GiB together", maxUpload>>30)
	} else if err != nil {
		return up, desk.Refuse(http.StatusBadRequest, "body: %s", err)
	}
	return up, nil
}

func readOptions(query url.Values) (catalog.Options, error) {
	options := catalog.Options{Currency: query.Get("currency"), BaseURL: query.Get("shop_url"), Decimal: query.Get("decimal"), Columns: map[string]string{}}
	for _, mapping := range query["column"] {
		field, column, ok := strings.Cut(mapping, "=")
		if !ok {
			return options, desk.Refuse(http.StatusBadRequest, "column: write it as field=Column name")
		}
		options.Columns[field] = column
	}
	return options, nil
}

var errNoFiles = errors.New(`send multipart/form-data with files in the fields "catalog", "policies" or "teams"`)

func readFiles(r *http.Request) (files shopdata.Files, err error) {
	form, err := r.MultipartReader()
	if err != nil {
		return files, errNoFiles
	}
	fields := map[string]*[]shopdata.File{api.FieldCatalog: &files.Catalogs, api.FieldPolicies: &files.Policies, api.FieldTeams: &files.Teams}
	for parts := 0; ; parts++ {
		part, err := form.NextPart()
		switch {
		case errors.Is(err, io.EOF) && parts > 0:
			return files, nil
		case errors.Is(err, io.EOF), err == nil && fields[part.FormName()] == nil:
			return files, errNoFiles
		case err != nil:
			return files, err
		}
		// FileName would drop the folder, which tells apart documents of the same name. It is never opened.
		_, disposition, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		file := shopdata.File{Name: disposition["filename"]}
		if file.Data, err = io.ReadAll(part); err != nil {
			return files, err
		}
		*fields[part.FormName()] = append(*fields[part.FormName()], file)
	}
}
