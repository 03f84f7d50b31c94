package passages

import (
	"regexp"
	"slices"
	"strings"
)

// tierOf parts a label such as `Membership status "Gold"` before its last word.
func tierOf(label string) (family, tier string) {
	end := strings.LastIndexByte(strings.TrimRight(label, `" `), ' ') + 1
	return label[:end], label[end:]
}

// areTiers reports whether two labels of three words or more differ only at their ends.
func areTiers(label, other string) bool {
	family, _ := tierOf(other)
	return label != other && strings.Count(family, " ") > 1 && strings.HasPrefix(label, family)
}

// haveTier reports whether a question names a tier of membership that products' own terms go by.
func (all *products) haveTier(q question) bool {
	for label := range all.labels {
		if family, tier := tierOf(label); phrases.in(strings.Fields(family))&q.topics&Membership != 0 && q.says(tier) {
			return true
		}
	}
	return false
}

var (
	noMember = regexp.MustCompile(`(?i)(?:\bno|\bnon|\bnot|\bwithout|n['’]?t have)(?: an?| any)?[ -]?member`)
	denials  = stemSet("not no non neither without")
)

// namesTier reports whether the question picks out the tier that a label ends with. "I am not a
// member" picks "None", and "I am not a Gold member" picks no tier.
func (q *quoter) namesTier(label string) bool {
	_, tier := tierOf(label)
	return slices.ContainsFunc(termsOf(tier), func(term string) bool {
		at := slices.Index(q.terms, term)
		return at >= 0 && !isDenied(q.terms[:at]) || term == "none" && noMember.MatchString(q.asked)
	})
}

// isDenied reports whether some terms deny what follows them, as "not a" and "no Gold or" do.
func isDenied(before []string) bool {
	if n := len(before); n > 1 && (before[n-1] == "or" || before[n-1] == "nor") {
		return isDenied(before[:n-2])
	}
	return hasAny(before[max(0, len(before)-2):], denials)
}

// otherTiers marks, by their places, the fellows of a tier that the question names.
func (q *quoter) otherTiers() map[int]bool {
	others, all := map[int]bool{}, q.reading.paragraphs
	for _, named := range all {
		if named.label == "" || !q.namesTier(named.label) {
			continue
		}
		for i, p := range all {
			if areTiers(p.label, named.label) && !q.namesTier(p.label) {
				others[i] = true
			}
		}
	}
	return others
}

// commonToTiers returns the sentences that answer in full, if a passage is a list of tiers that all
// have those same sentences. The rest of each tier is then beside the point.
func (q *quoter) commonToTiers() (common []string) {
	all := q.reading.paragraphs
	for i, p := range all {
		var own []string
		for _, s := range p.sentences {
			if s.points&q.points&selfContained != 0 {
				own = append(own, s.text)
			}
		}
		if i > 0 && (!areTiers(p.label, all[0].label) || !slices.Equal(own, common)) || own == nil || len(all) == 1 {
			return nil
		}
		common = own
	}
	return common
}
