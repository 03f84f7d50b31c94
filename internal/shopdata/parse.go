package shopdata

import (
	"fmt"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/catalog"
	"github.com/troupe/troupe/internal/documents"
	"github.com/troupe/troupe/pkg/shop"
)

// Summary says what a merchant's files were read as.
type Summary struct {
	Products int `json:"products"`
	Variants int `json:"variants"`
	Passages int `json:"passages"`
	Teams    int `json:"teams"`
	// Files has a line for each catalog and policy, with what was left out of it.
	Files []string `json:"files"`
}

// String gives the totals, as in "25 products (96 variants), 8 passages".
func (s Summary) String() string {
	var parts []string
	if s.Products > 0 {
		parts = append(parts, fmt.Sprintf("%s (%s)", count(s.Products, "product"), count(s.Variants, "variant")))
	}
	if s.Passages > 0 {
		parts = append(parts, count(s.Passages, "passage"))
	}
	if s.Teams > 0 {
		parts = append(parts, count(s.Teams, "team file"))
	}
	return strings.Join(parts, ", ")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Parse reads files into contents that can be published, or fails on the first that is wrong.
// progress, which may be nil, gets each line of Summary.Files as soon as its file has been read.
func Parse(files Files, options catalog.Options, progress func(line string)) (Contents, Summary, error) {
	if files.Demo {
		options = catalog.Options{Currency: "USD"} // a merchant's settings are for their own files
	}
	p := parser{contents: Contents{Demo: files.Demo}, progress: progress}
	err := p.catalogs(files.Catalogs, options)
	if err == nil {
		err = p.policies(files.Policies)
	}
	if err == nil {
		err = p.teams(files.Teams)
	}
	if err != nil {
		return Contents{}, Summary{}, err
	}
	p.summary.Products, p.summary.Passages, p.summary.Teams = len(p.contents.Products), len(p.contents.Passages), len(p.contents.Teams)
	return p.contents, p.summary, nil
}

type parser struct {
	contents Contents
	summary  Summary
	progress func(string)
}

func (p *parser) report(file File, what string) {
	line := file.Name + ": " + what
	p.summary.Files = append(p.summary.Files, line)
	if p.progress != nil {
		p.progress(line)
	}
}

func (p *parser) catalogs(files []File, options catalog.Options) error {
	fileOf := map[string]string{}
	for n, file := range files {
		reading, err := catalog.Read(file.Name, file.Data, options)
		if err != nil {
			return err
		}
		for _, product := range reading.Products {
			if other, taken := fileOf[product.ID]; taken {
				return fmt.Errorf("%s and %s both have a product with the id %q: give each product its own id", other, file.Name, product.ID)
			}
			if n < len(files)-1 {
				fileOf[product.ID] = file.Name
			}
			p.summary.Variants += len(product.Variants)
		}
		if n == 0 {
			p.contents.Products = reading.Products
		} else {
			p.contents.Products = append(p.contents.Products, reading.Products...)
		}
		what := reading.Format + ", " + count(len(reading.Products), "product")
		if skipped := reading.SkippedSummary(); skipped != "" {
			what += "; left out: " + skipped
		}
		p.report(file, what+lacking(reading))
	}
	return nil
}

// lacking names what only a setting can supply, since one that is forgotten would go unnoticed.
func lacking(reading catalog.Reading) (notes string) {
	if !slices.ContainsFunc(reading.Products, func(p shop.Product) bool { return p.Currency != "" }) {
		notes += "; prices have no currency (--currency)"
	}
	if reading.NeedsAddress {
		notes += "; products have no links (--shop-url)"
	}
	return notes
}

func (p *parser) policies(files []File) error {
	for _, file := range files {
		passages, err := documents.Read(file.Name, file.Data)
		if err != nil {
			return err
		}
		p.contents.Passages = append(p.contents.Passages, passages...)
		p.report(file, count(len(passages), "passage"))
	}
	return nil
}

func (p *parser) teams(files []File) error {
	if len(files) > 0 {
		p.contents.Teams = make(map[string][]byte, len(files))
	}
	for _, file := range files {
		if _, taken := p.contents.Teams[file.Name]; taken {
			return fmt.Errorf("two team files are named %s", file.Name)
		}
		p.contents.Teams[file.Name] = file.Data
	}
	return nil
}
