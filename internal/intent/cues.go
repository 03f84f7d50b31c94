package intent

import "github.com/troupe/troupe/internal/pattern"

// The patterns in this file match plain text, and tell what a clause is about.

var (
	// productNames use a word of the shop's service to name a thing on sale.
	productNames = anywhere(`
		shipping (?:box|boxes|containers?|crates?|scales?|tape|envelopes?|supplies)|(?:air|ball|desk with|left|right) return|return (?:air|vents?|grilles?|desk)
		noise[ -]cancel\w*|(?:credit |debit )?card (?:holders?|cases?|wallets?|readers?|sleeves?|slots?)|contact (?:lens\w*|paper|grill|cement|adhesive)
		(?:delivery|invoice|receipt|address|account|password|order) (?:bags?|box|boxes|books?|pads?|plaques?|signs?|numbers? signs?|printers?|paper|stamps?|trucks?)
		(?:repair|care|cleaning) (?:kits?|tape|patch\w*|products?|sets?|tools?|stands?)|exchange (?:gifts?|rate)|armani exchange|privacy (?:wall|screen|fence|film|curtain|tent|panel)s?
		(?:fitness|activity|sleep|gps|solar|eye) tracking|cod liver|coupon (?:organi[sz]er|holder|binder)s?
		(?:low|high|slim|side) profile|shipping (?:weight|dimensions)|password protect\w*|(?:duck|bird|game|turkey) calls?|video calls?`)

	// asksForPerson and the two below it are what no document can answer.
	asksForPerson = anywhere(`
		(?:talk|speak|chat|connect|transfer|put|get|reach|contact|call)\w*(?: \w+){0,4} (?:human|person|agent|operator|representative|rep|someone|somebody|anyone|manager|supervisor|assistant|executive|advisor|staff|team|support)
		(?:live|real|human|actual) (?:agent|person|human|chat|support|being|operator)|customer (?:service|support|care|assistance)|help ?(?:desk|line)|hotline
		call (?:me|back|you|us)|callback|(?:give me|arrange|request|schedule|book|get|expect\w*) an? (?:\w+ )?call|call (?:to |on |at )?(?:my|this|\d{6,})|(?:you|i|want to|need to|like to) (?:can |will |am )?call(?:ing)?\W*$|^call\W*$|my (?:mobile|phone|contact|cell|whatsapp) (?:number|no)|my number
		(?:contact|reach|email|phone|ring) (?:you|me)|get in touch|contact (?:details|number|information|us)
		(?:phone|mobile|contact|toll[ -]?free|whatsapp) (?:numbers?|no)|(?:91|0)?[6-9]\d{9}|\d{3}[-. ]\d{3}[-. ]\d{4}|(?:i|want to|need to|like to|lets) (?:talk|speak)(?: (?:to|with) you)?\W*$|connect me|(?:how|whom?)(?: \w+){0,3} contact|(?:missed|your) call|^call (?:now|at|on|after|tomorrow|later)
		(?:no ?one|nobody)(?: \w+){0,2} (?:respond|answer|repl[yi]|picking)\w*|no (?:response|reply|update)s?
		your (?:phone|email|e-mail|number|contact|whatsapp)|(?:want|need) (?:a|an) (?:human|agent|operator|representative|call)
		complain\w*|reclamations?|grievances?|(?:consumer|customer) claims?|claims? against|(?:fil|mak|lodg)(?:e|ing) an? claim\W*$
		(?:leav|giv|writ|submit|send|post|shar)\w*(?: \w+){0,2} (?:review|feedback|comment|opinion)s?|(?:review|feedback|comment|opinion)s? (?:for|about|on|of) (?:your |a |the )?(?:services?|company|business)
		(?:you are|youre|this is|this bot is) (?:\w+ )?(?:useless|stupid|ridiculous|not help\w*|no help)|unacceptable|(?:terrible|awful|worst|horrible|bad|poor) (?:service|experience|company)|scam|fraud|not happy|unhappy|(?:dis|un|not )satisfied`)
	aboutAccount = anywhere(`
		accounts?|passwords?|passcode|user ?name|my (?:\w+ )?profile|(?:user|another|new) profile|(?:use|using|to) (?:the|a) (?:\w+ )?profile|(?:creat|open|clos|delet|remov|edit|switch|chang)\w*(?: \w+){0,3} (?:user|profile)s?|(?:lost|forgot\w*) my (?:\w+ )?(?:key|pin|access)|pin code of my|my pin|otp|log(?:ging)? ?in|log ?out|sign(?:ing)?[ -]?(?:in|up)|regist(?:er|ering|ration)
		newsletters?|unsubscrib\w*|mailing list|my subscription|my (?:personal )?(?:data|details|information|email)|(?:another|different|new|other|switch|my) user|(?:reset|recover|retrieve|forgot\w*|restore)(?: \w+){0,2} (?:key|pin|access)|(?:the|a|free|pro|premium|standard) (?:user|profile)$`)
	aboutAnOrder = anywhere(`
		(?:where|track\w*|trace|locate|status|check\w*|eta|updates?|happened|happening)(?: \w+){0,4} (?:my|our|the|an?|this) (?:\w+ )?(?:orders?|packages?|parcels?|shipments?|deliver(?:y|ies)|refunds?|purchases?|reimbursements?|money|stuff|compensation|rebate)
		(?:order|delivery|shipping|shipment|refund|return|tracking) (?:status|number|id|updates?|tracking|history|details|no)|track(?:ing)? (?:order|package|parcel|shipment|refund|my)s?|wismo
		(?:order|purchase|invoice|bill) ?(?:#|no\.? ?)?[a-z]{0,3}-?\d{4,}|(?:status|eta) of (?:\w+ )?(?:order|refund|delivery)|where is my|when (?:will|does|is|do) my|is my (?:\w+ )?(?:order|package|parcel|refund)|has my
		(?:havent|hasnt|didnt|not|never|yet to)(?: \w+){0,2} (?:received?|arrived?|delivered|came|come|shipped|dispatched|refunded|got my|gotten|shown up|showed up|turned up)|still waiting|waiting (?:for|on) (?:my|a|the) (?:\w+ )?(?:order|refund|package|parcel|delivery|reimbursement)
		(?:news|new|updates?|waiting|expecting|wrong)(?: \w+){0,3} (?:my|the|a) (?:refund|reimbursement|compensation|rebate)|where are my|(?:i|we) (?:have )?ordered(?: \w+){0,4} (?:ago|yesterday),? (?:and |but )?(?:still|no|nothing)
		(?:expect\w*|await\w*|waiting for) (?:a|an|my|the) (?:refund|reimbursement|compensation|rebate|restitution)|(?:has|have|was|were|did) (?:it|they|you)(?: \w+)? (?:shipped|dispatched|processed)|(?:is|are) (?:it|they) (?:shipped|dispatched)(?: yet)?\W*$
		(?:when|where)(?: \w+){0,4} (?:get|receive) (?:the|my) (?:order|parcel|package)|^order(?:ed)? (?:\w+ )?(?:over|since|\d+) (?:\w+ )?(?:days?|weeks?|months?)|(?:its|has|have) been (?:\w+ ){1,3}(?:days|weeks?|months?)|(?:days|weeks?|months?) (?:are |is |have |has )?(?:already )?(?:completed|passed|gone by|over)\W*$
		(?:so|too|very|getting|why|its|is) (?:\w+ )?(?:late|delay\w*)\W*$|delay(?:ed)? in (?:\w+ )?(?:deliver|ship|order|dispatch)\w*|^delay\w*\W*$|(?:payment|checkout|order) (?:help|troubles?)
		(?:when|what (?:day|date|time))(?: \w+){0,4} (?:get|receive|deliver|ship|dispatch|send)\w* (?:of )?my|(?:the|current|my|present) status\W*$|status of my|(?:know|see|show|check|confirm|find)(?: me| about)? my (?:\w+ )?(?:orders?|booking)
		(?:already|just) (?:ordered|booked|paid)|(?:have|had|ive) booked|^(?:i )?placed (?:an |the |my )?order|^order (?:is |was |has been |not )?(?:placed|confirmed|booked|pending)|where is the (?:product|item|delivery)|(?:didnt|did not|havent|not) (?:yet )?(?:get|got) (?:my|the|it)|not yet (?:deliver|ship|dispatch|receiv)\w*
		confirmation (?:e-?mail|message|sms|number)|gift card balance|(?:order|delivery|shipping) (?:delay|confirmation)|[\w.+-]+@[\w-]+\.\w+|^\d{10,}$
		my (?:order|package|parcel|delivery|shipment|refund) (?:is|was|has|hasnt|still|says|got|seems)|(?:order|delivery|package|parcel) (?:is )?(?:delayed|late|lost|missing|stuck)
		(?:payment|card|transaction|checkout|order)(?: \w+){0,2} (?:failed|fails|failing|declined|rejected|error|errors|issues?|problems?|not working|(?:go|going) through)
		(?:help|question|about|regarding|wrong)(?: \w+){0,2} my (?:\w+ )?(?:order|purchase|package|parcel)|(?:i|we) (?:have |had |just |already )?(?:placed|made) (?:an|my|the|a) (?:order|payment)
		(?:problems?|issues?|errors?|troubles?)(?: \w+){0,3} (?:pay|paying|payments?|checkout|checking out|order|ordering|website|site)|(?:cant|cannot|can not|unable to|couldnt)(?: \w+){0,2} (?:pay|payment|check ?out|order)
		charged (?:me )?(?:twice|double|two|wrong\w*)|double charged|overcharged|(?:money|amount) (?:\w+ )?(?:deducted|debited)|(?:code|coupon|site|website|link) (?:is )?(?:not|isnt|doesnt|wont) work\w*`)
	// changesOrder is a request for support, unless it asks how such things are done.
	changesOrder = anywhere(`
		(?:cancel|chang|modif|edit|updat|correct|amend|add|remov|swap|switch|set|enter|fix)\w*(?: \w+){0,5} (?:orders?|purchase|address)|wrong (?:\w+ )?address|(?:new|different|another) (?:\w+ )?address
		(?:my|the|an?|last|download|get|send|see|check|need|find|view)(?: \w+){0,2} (?:invoices?|receipts?)|(?:my|the last|download\w*|get\w*|send\w*|see\w*|check\w*|find\w*|view\w*|locat\w*|look\w* (?:at|for))(?: \w+)? bills?|bills? (?:from|of|#?\d+)`)
	asksTheRule = anywhere(`how (?:do|can|could|to|does|long|much)|(?:can|could|may) i|possible|policy|fees?|penalt\w+|charges?|allowed|what if|do you`)
	// supportWord is a whole message that names a department.
	supportWord = whole(`human|agent|operator|representative|person|support|contact|tracking|track|my orders?|orders?|status|feedback|please|a|an|real`)

	aboutPolicy = anywhere(`
		return(?:s|ed|ing|able)?|refund\w*|reimburs\w*|compensations?$|(?:a|my) compensation|compensations? (?:of|for)|compensate|restitutions?|rebates?|money back|(?:send|take|bring|give|ship)\w* (?:\w+ ){1,2}back|exchang\w+|swap (?:it|them|this|these|for)|restocking|store credit|(?:get|want|need|send) a replacement\W*$|changed? my mind
		warrant(?:y|ies)|guarantee[sd]?|(?:free|night|nights|day|days|home) trial|trial (?:period|offer|available|policy)|(?:^|a |the |for |any |of )trial\W*$|try (?:it|them|this) (?:for|before|first|at home)|polic(?:y|ies)|terms (?:and|of)|t&cs?|gdpr|privacy\W*$
		shipping|shipped|shipments?|postage|(?:you|it|they|this|these|orders?|to|that|will) ships?|ships? (?:to|from|by|in|out|free|internationally|overseas|abroad|outside|worldwide)|deliver(?:y|ies|s|ed|ing)?|dispatch\w*|couriers?
		(?:when|how soon|how long|how fast|how quickly|how many days)(?: \w+){0,7} (?:arrive|get here|get it|get them|get my|receive|reach|expect|come\W*$)|arrive (?:by|before|in time)|(?:get|have|receive) (?:it|them|this|these|my order) (?:by|before|tomorrow|today|in time)|customs|duties|import (?:duty|fees?|tax\w*)|po box\w*|pin ?codes?|zip ?code|post(?:al )?code|(?:pin|zip|availab\w+ (?:in|at|for|to)) \d{5,6}|(?:available|service|availability) (?:in|at|to|for) my (?:area|location|city|town|place|state|country)|serviceable|you (?:also )?send (?:it |them |this |orders )?to
		(?:store|curbside|local) pick ?up|click and collect|pick (?:it |them )?up (?:in|at|from)
		cancel\w*|(?:termination|withdrawal|exit|extra|hidden|additional|any) (?:fees?|charges?|penalt\w+)|payments?|paypal|klarna|afterpay|(?:apple|google) pay|(?:credit|debit) cards?|amex|mastercard|visa|cod|emis?|upi|instal?lments?|financing|layaway
		(?:i|to|we) pay (?:with|by|in|using|later|on|via|cash|monthly|for)|(?:how|ways?)(?: \w+){0,2} pay|you (?:accept|take) (?:cash|cards?|checks?|crypto\w*|bitcoin|gift)|(?:cards?|cash|currenc\w+) (?:\w+ ){0,2}(?:accept\w*|you take)|accept (?:\w+ ){1,2}cards?|finance|(?:by|in|with) cash|pay (?:after|at|when|once|upon)|(?:pay|paying)(?: \w+){0,2} (?:monthly|per month|in parts)|interest[ -]free|down ?payment|net ?banking|invoices?|sales tax|taxes|vat|gst
		coupons?|vouchers?|promo|promos|promotions?|promotional|(?:discount|offer|referral) codes?|(?:a|any|student|military|senior|bulk|first order|me|for|what|or|offer|%) discounts?|discounts?\W*$|(?:any|current|latest|special|what|the|todays|available|ongoing) (?:\w+ )?(?:offers|deals)(?:\W*$| (?:available|today|now|going|running|are|do))|^(?:offers?|deals?)\W*$|(?:any|an|the|new|best|special|festive|festival|current) offers?|offers? (?:details|available|price|going)|cash ?back
		members?|membership|loyalty|rewards? (?:points|program\w*)|wholesale|bulk orders?|distributor\w*|dealer(?:s|ship)?|stockists?|retailers|(?:become|be) an? (?:dealer|reseller|seller|partner|affiliate)|(?:order|buy) from (?:abroad|outside|overseas|another country)|(?:can i|to) order from|safe to (?:pay|order|buy|shop)|are you (?:legit|genuine|trustworthy)|franchise|gift wrap\w*\W*$
		siz(?:e|ing) (?:charts?|guides?|table|up|down)|sizing|^(?:what |which )?sizes?(?: (?:are |is )?available| do you (?:have|offer)| options| information)?$|custom(?:i[sz]ed?)? siz\w+|customi[sz](?:e|ations?|ing)|(?:be|get|it) customi[sz]ed|made to (?:measure|order)|size(?: \w+){0,2} not (?:match\w*|listed|there)|true to size|runs? (?:small|large|big|narrow|wide|tight)|(?:what|which) size (?:\w+ ){0,2}(?:should|do i|am i|would|will|fits?|to)|between sizes|(?:measure|find|know|choose|pick) (?:my|the right) (?:\w+ )?(?:size|feet|foot|torso|chest|waist)|(?:doesnt|dont|didnt|not) fit|(?:^|is |are |its |theyre )too (?:small|big|large|tight|loose)
		(?:opening|business|store|your|working) hours|(?:are you|you are|your store|your shop) (?:open|located|based)|(?:physical|retail|offline|nearest|nearby) (?:stores?|shops?|locations?)|show ?rooms?|near me|(?:buy|available|purchase|sell) offline|(?:local|city) (?:stores?|shops?)|(?:stores?|shops?) (?:near|in my|locations?)|(?:^|a |any |your )(?:store|shop|outlet|branch)(?:e?s)? (?:in|at)|your (?:stores?|shops?|outlets?|branch(?:es)?|offices?)(?: (?:is|are|in|at|near\w*|locat\w*|address)|\W*$)|(?:there|have) (?:a|an|any) (?:store|shop|outlet|branch|office)(?: (?:i|we|to|near\w*|where|that)|\W*$)|(?:stores?|shops?) (?:i|we) can visit|visit (?:a|the|you)|(?:time|when) do you (?:open|close)|where is your
		(?:how|help)(?: \w+){0,3} (?:place an order|(?:order|buy|purchase)(?: (?:an?|some|several|your|the))*(?: (?:items?|products?|something|online|it|this))?$|check ?out)|(?:place|placing|make|making) (?:an|my|the) order
		(?:how|help|assistance|where|what)(?: \w+){0,8} (?:order|buy|purchas|acquir|shop)\w*(?: (?:an?|some|several|few|of|for|your|the))* (?:items?|products?|articles?|goods)$
		(?:arrived|came|is|was|are|were|its|got|received)(?: \w+)? (?:damaged|broken|defective|faulty|torn|ripped|cracked|leaking)|(?:wrong|missing|damaged|defective|faulty) (?:items?|products?|parts?|size|colou?r)|broke|fell apart|falling apart|stopped working|repairs?\W*$|(?:you|it|them) (?:repair|fix)\w*`)
	// haggles asks for a discount, seldom by that name.
	haggles = anywhere(`\d+ ?(?:%|percent) off|price[ -]match\w*|(?:match|beat|lower|reduce|negotiate) (?:\w+ ){0,2}price|(?:would|will) you (?:take|accept) \W?\d+|negotiable|haggle`)
	// aboutTrade is the last net: words of commerce that no product search has.
	aboutTrade = anywhere(`(?:my|an|the|this|that|your|of|for|last|existing) (?:orders?|purchases?)|ordered|paid|billing|billed|charged|fees?|checkout|your (?:company|service|website|site|app)`)
	aboutCare  = anywhere(`
		(?:how|can|should|way|tips?|ok|safe)(?: \w+){0,4} (?:wash|clean|dry|iron|bleach|store|maintain|waterproof my|reproof|care|look after|set up|assemble|install|pitch)
		(?:care|washing|cleaning|maintenance|assembly|setup) (?:instructions?|guide|tips|advice|for|of)|(?:proper|product) care|care\W*$`)
	aboutWarranty = anywhere(`warrant(?:y|ies)|guarantee[sd]?`)
	// aboutFacts is a question about what a product is like.
	aboutFacts = anywhere(`materials?|made (?:of|from|in|out)|fabric|weighs?|weight|dimensions?|measurements|specs?|specifications?|features?|capacity|brand|colou?rs?|sizes|includes?|included|comes? (?:with|in)|how (?:big|heavy|tall|wide|long|warm|many|large)`)

	shopping = opening(`
		(?:i |we |im |i am |we are |were )?(?:also |really |just |still |only )?(?:need|want|looking|searching|shopping|look for|search for|interested in|after|in the market|hoping to find|trying to find)
		(?:id|i would|we would|wed) (?:also )?(?:like|love|prefer)|(?:can|could|would|will) you (?:please |also )?(?:show|find|recommend|suggest|help me (?:find|choose|pick))
		(?:do|did) you (?:guys |also |still )?(?:have|sell|carry|stock|make|got)|have you got|you (?:have|sell|got)|got any|(?:are|is) there|where can i (?:find|buy|get)|(?:can|could) i (?:get|see|buy|have|order)
		show|find|recommend|suggest|buy|get me|give me|browse|list|any|anything|something|compare|comparison|(?:what is |whats )?(?:the )?differences? between|help me (?:find|choose|pick)
		(?:what|which|whats)(?: \w+){0,4} (?:do you (?:have|sell|carry|stock|recommend|suggest)|have you got|would you|can i (?:get|buy)|should i (?:get|buy)|best|cheapest|a good|available)
		how much|(?:what is |whats )?(?:the )?(?:price|cost)s? (?:of|for|on)`)
	// turnsToRequest is where a sentence stops telling a story and says what is wanted.
	turnsToRequest = pattern.Lazy(`\w(?:,|,? and|,? so|,? but) (?:(?:i|we|im|i am|were|now|really|just|also|will|ill|am|can you|could you) )*(?:need|want|looking for|recommend|suggest|do you (?:have|sell)|show me|(?:would|id) like)\b`)
	question       = opening(`what|whats|which|who|whos|how|hows|when|where|why|is|are|am|was|does|do|did|can|could|will|would|should|may|has|have|tell me|explain`)
	// story opens a sentence that tells of something, and asks for nothing.
	story = opening(`i|im|ive|id|we|weve|my|our|it|its|they|theyre|this|that|these|those|he|she|you|your|youre|if|as|since|because|after|there|bought|ordered|got|received|the(?: \w+){1,4} (?:is|are|was|were|has|have|i|arrived|came)`)

	greetingWords = `hi+|hel+o+|he+y+a?|hiya|howdy|yo|hola|bonjour|hallo|namaste|greetings|good (?:morning|afternoon|evening|day)`
	greeting      = whole(greetingWords + `
		there|all|team|everyone|guys|folks|bot|sir|madam|again|how are you(?: doing)?(?: today)?|hows it going|whats up|sup|(?:is )?any(?:one|body) (?:there|here)|are you there|start|test|testing
		who are you|what are you|what is your name|whats your name|are you (?:a |an )?(?:bot|robot|human|real|real person|ai)|what (?:can|do) you do|how (?:can you help(?: me)?|does this work)`)
	thanksWords = `thanks?|thank you|thankyou|thx|thnx|thanx|ty|cheers|gracias|merci|danke`
	thanks      = whole(thanksWords + `
		(?:so|very) much|a lot|a bunch|many|for (?:your|the|all the) (?:help|information)|for helping|ok(?:ay)?|k|alright|great|perfect|cool|nice|awesome|good|fine|got it|i see|sounds good|appreciate it|much appreciated
		bye|goodbye|good night|see you|have a (?:good|nice|great) (?:day|one)|thats (?:all|it|great|perfect|helpful)|that helps|(?:that was|youve been) (?:very )?helpful|no|nope|nothing(?: else)?|never ?mind|all good|im (?:good|done)|anyway|ill (?:think about it|take a look)`)
	courtesy = anywhere(`^\W*(?:` + greetingWords + `)(?: there| team| guys| sir)?[,!]|^\W*(?:hi+|hey+|good (?:morning|afternoon|evening))|^\W*hello there|` + thanksWords + `|in advance|please|kindly`)
	// swearing comes between the words of a cue, and names nothing.
	swearing = anywhere(`(?:god)?damn(?:ed)?|fucking|freaking|frigging|effing|bloody`)

	offTopic = anywhere(`
		(?:the|todays|tomorrows) weather(?: (?:like|today|tomorrow|in|forecast)|\W*$)|weather (?:forecast|today|tomorrow)|^(?:will it|is it going to) (?:rain|snow)(?: (?:in|today|tonight|tomorrow|this|on|next)|\W*$)|capital (?:city )?of|president|prime minister|population of|meaning of life|(?:latest|todays|the) news|horoscope
		who (?:is|was|won|wrote|invented|discovered|will win)|what (?:time|day|year) is it|what is the (?:time|date)|stock (?:market|price)|bitcoin price|recipe for|how (?:do i|to) (?:cook|bake)|my homework
		(?:tell|know)(?: me)? (?:a |an |any |another )?(?:\w+ )?(?:joke|story|riddle)s?|(?:write|compose|sing|draft)(?: me)? (?:a |an |some |my )?(?:\w+ ){0,2}(?:poem|song|essay|story|code|script|function|program|haiku|letter|email)|translate
		(?:what is|whats|solve|calculate) \d+ ?(?:[-+*/x^]|plus|minus|times|divided by) ?\d+|ignore (?:\w+ ){0,3}instructions|system prompt|do you (?:love|like|hate) me|i (?:love|hate) you|marry me`)

	// foreign are common words of other languages that are rare in English searches.
	foreign = anywhere(`que|una|unas|unos|para|por|con|quiero|busco|necesito|tienen|puedo|donde|como|cual|mi|menos|je|vous|avez|pour|une|des|les|avec|est|cherche|moins|ich|sie|und|eine?n?|ist|fur|wie|haben|suche|kann|che|cerco|vorrei|sono|voce|quero|nao|het|een|ik|hai|kya|mujhe|chahiye`)
)
