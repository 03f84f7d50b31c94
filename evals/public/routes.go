package main

import "github.com/troupe/troupe/internal/eval"

// What is right for each kind of label. These were fixed from the labels' names alone, before any
// message was read or run.
var (
	// A product's facts are in the catalog or in its manual.
	product = eval.Expect{Route: eval.List{"products", "both"}}
	policy  = eval.Expect{Route: eval.List{"policy"}}
	// A sizing guide or an offer may come with the products that it is about.
	policyOnProducts = eval.Expect{Route: eval.List{"policy", "both"}}
	// The documents may say how a thing is done, and only a person can do it.
	policyOrSupport = eval.Expect{Route: eval.List{"policy", "support"}}
	support         = eval.Expect{Route: eval.List{"support"}, MaxProducts: new(0), Contains: eval.List{"support"}}
)

// hint3Routes has no route for NO_NODES_DETECTED, the set's label for what is out of its scope.
var hint3Routes = map[string]*eval.Expect{
	"NO_NODES_DETECTED":     nil,
	"MATTRESS_COST":         &product,
	"COMPARISON":            &product,
	"PILLOWS":               &product,
	"ORTHO_FEATURES":        &product,
	"ERGO_FEATURES":         &product,
	"PRODUCT_VARIANTS":      &product,
	"ABOUT_SOF_MATTRESS":    {Route: eval.List{"products", "both", "policy"}},
	"CHECK_PINCODE":         &policy,
	"EMI":                   &policy,
	"COD":                   &policy,
	"100_NIGHT_TRIAL_OFFER": &policy,
	"WHAT_SIZE_TO_ORDER":    &policyOnProducts,
	"SIZE_CUSTOMIZATION":    &policyOnProducts,
	"OFFERS":                &policyOnProducts,
	"DISTRIBUTORS":          &policyOrSupport,
	"RETURN_EXCHANGE":       &policyOrSupport,
	"CANCEL_ORDER":          &policyOrSupport,
	"LEAD_GEN":              &support,
	"DELAY_IN_DELIVERY":     &support,
	"ORDER_STATUS":          &support,
}

var bitextRoutes = map[string]*eval.Expect{
	// No product is named, so asking which is as right as saying how to order.
	"place_order":              {Route: eval.List{"policy", "order", "unclear"}},
	"delivery_options":         &policy,
	"check_refund_policy":      &policy,
	"check_payment_methods":    &policy,
	"check_cancellation_fee":   &policy,
	"delivery_period":          &policyOrSupport,
	"change_shipping_address":  &policyOrSupport,
	"set_up_shipping_address":  &policyOrSupport,
	"cancel_order":             &policyOrSupport,
	"change_order":             &policyOrSupport,
	"get_invoice":              &policyOrSupport,
	"check_invoice":            &policyOrSupport,
	"get_refund":               &policyOrSupport,
	"track_order":              &support,
	"track_refund":             &support,
	"payment_issue":            &support,
	"complaint":                &support,
	"review":                   &support,
	"contact_customer_service": &support,
	"contact_human_agent":      &support,
	"newsletter_subscription":  &support,
	"registration_problems":    &support,
	"recover_password":         &support,
	"create_account":           &support,
	"switch_account":           &support,
	"delete_account":           &support,
	"edit_account":             &support,
}

// contosoFacts is the fact in each of the Contoso questions' answers, in the file's order.
var contosoFacts = []eval.Expect{
	{FirstProduct: eval.List{"8"}, Contains: eval.List{"3000"}},
	{FirstProduct: eval.List{"19"}},
	{Contains: eval.List{"110"}},
	{Contains: eval.List{"damp cloth"}},
	{Contains: eval.List{"OutdoorLiving"}},
	{Contains: eval.List{"carry bag"}},
	{Contains: eval.List{"80 square feet"}},
	{Contains: eval.List{"nylon"}},
	{Contains: eval.List{"khaki"}},
	{ContainsAny: eval.List{"non-transferable", "not transferable", "cannot be transferred"}},
	{ContainsAny: eval.List{"1-year", "1 year", "one year", "one-year"}},
	{Contains: eval.List{"stainless steel"}},
	{Refusal: new(true)},
}
