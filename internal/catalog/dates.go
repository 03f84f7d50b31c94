package catalog

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// saleDates reads when a sale starts and ends. Either may be zero.
func saleDates(r record) (from, until time.Time, err error) {
	columns := [2]int{r.index[fieldSaleFrom], r.index[fieldSaleUntil]}
	texts := [2]string{r.get(fieldSaleFrom), r.get(fieldSaleUntil)}
	if period := r.get(fieldSaleDates); period != "" {
		var ok bool
		columns = [2]int{r.index[fieldSaleDates], r.index[fieldSaleDates]}
		if texts[0], texts[1], ok = strings.Cut(period, "/"); !ok {
			return from, until, r.invalid(columns[0], `is not a start and an end with "/" between`)
		}
	}
	var times [2]time.Time
	for i, text := range texts {
		if text = strings.TrimSpace(text); isBlank(text) {
			continue
		}
		moment, wholeDay, err := parseTime(text)
		if err != nil {
			return from, until, r.invalid(columns[i], err.Error())
		}
		// A sale runs through its last day.
		if times[i] = moment.UTC(); wholeDay && i == 1 {
			times[i] = times[i].AddDate(0, 0, 1)
		}
	}
	return times[0], times[1], nil
}

var (
	localDate   = regexp.MustCompile(`^(\d{1,2})([./-])(\d{1,2})[./-](\d{4}|\d\d)\b,?(.*)$`)
	serialDate  = regexp.MustCompile(`^[3-7]\d{4}(\.\d+)?$`)
	dateLayouts = []string{"2006-1-2", "2006/1/2", "2 Jan 2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006", "2-Jan-2006", "2-Jan-06"}
	timeLayouts = []string{"", "T15:04:05", "T15:04", " 15:04:05", " 15:04", " 3:04 PM", " 3:04:05 PM"}
	zoneLayouts = []string{"", "Z07:00", "Z0700", "Z07", " Z0700", " Z07:00"}
)

// parseTime reads a date, with or without a time. One with no zone is in UTC.
func parseTime(text string) (moment time.Time, wholeDay bool, err error) {
	if serialDate.MatchString(text) {
		// Spreadsheets count days.
		days, _ := strconv.ParseFloat(text, 64)
		moment = time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC).Add(time.Duration(days * 24 * float64(time.Hour)))
		return moment.Round(time.Second), !strings.Contains(text, "."), nil
	}
	if match := localDate.FindStringSubmatch(text); match != nil {
		day, _ := strconv.Atoi(match[1])
		month, _ := strconv.Atoi(match[3])
		// Magento writes the American short form, 3/4/26; day-first locales pad it or write the year in full.
		american := match[2] == "/" && len(match[4]) == 2 && match[1][0] != '0' && match[3][0] != '0' && day <= 12
		switch {
		case month > 12 || american:
			day, month = month, day
		case day <= 12 && day != month && match[2] != ".":
			return moment, false, errors.New("could be day first or month first: write dates as 2026-12-31")
		}
		text = fmt.Sprintf("%s-%d-%d%s", ("20" + match[4])[len(match[4])-2:], month, day, strings.ReplaceAll(match[5], "\u202f", " "))
	}
	for _, date := range dateLayouts {
		for _, clock := range timeLayouts {
			for _, zone := range zoneLayouts {
				if moment, err := time.Parse(date+clock+zone, text); err == nil {
					return moment, clock == "", nil
				}
			}
		}
	}
	return moment, false, errors.New("is not a date such as 2026-12-31")
}
