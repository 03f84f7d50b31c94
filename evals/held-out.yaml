# Messages to shops of other kinds, like those of other-shops.yaml, and as model-labelled. They were
# written after the rules, and nothing is tuned on them: mend a failure here, and its figure is spent.

# Finding a product
- {tags: product, message: need a rabbit hutch big enough for 2, expect: &product {route: [products, both]}}
- {tags: product, message: any1 know if u sell yoga blocks, expect: *product}
- {tags: product, message: hdmi cable 3 metre, expect: *product}
- {tags: product, message: something nice for a new baby girl max 25, expect: *product}
- {tags: product, message: whats ur strongest coffee, expect: *product}
- {tags: product, message: i am searching gold bangles light weight daily use, expect: *product}
- {tags: product, message: fence paint dark grey, expect: *product}
- {tags: product, message: teenager with bad acne where do we start, expect: *product}
- {tags: product, message: do u have taylor swift on vinyl, expect: *product}
- {tags: product, message: steel toe caps wide fit, expect: *product}
- {tags: product, message: "We're redoing the bathroom and I'd like a round mirror with a light", expect: *product}
- {tags: product, message: cricket bat rate, expect: *product}
- {tags: product, message: alternative to the dyson thats not 400 quid, expect: *product}
- {tags: product, message: halloween costume toddler, expect: *product}
- {tags: product, message: ran out of the blue shampoo need another, expect: *product}
- {tags: product, message: which sewing machine for heavy denim, expect: *product}
- {tags: product, message: hamper for a client no alcohol, expect: *product}
- {tags: product, message: lego for adults, expect: *product}
- {tags: product, message: is there a smaller version of the weekender bag, expect: *product}
- {tags: product, message: i keep waking up with a stiff neck, expect: *product}
- {tags: product, message: reading glasses +2.5, expect: *product}
- {tags: product, message: got anything for slugs thats pet safe, expect: *product}
- {tags: product, message: wanna see ur fishing reels, expect: *product}
- {tags: product, message: the book with the yellow cover about octopuses, expect: *product}
- {tags: product, message: roof box for a vw golf, expect: *product}

# Facts of a product
- {tags: facts, message: is the pesto suitable for vegetarians, expect: *product}
- {tags: facts, message: does the smart plug work with alexa, expect: *product}
- {tags: facts, message: how much caffeine in the matcha, expect: *product}
- {tags: facts, message: is the wool blanket itchy, expect: *product}
- {tags: facts, message: how far does the scooter go on one charge, expect: *product}
- {tags: facts, message: do the trousers have pockets, expect: *product}
- {tags: facts, message: can the high chair tray come off, expect: *product}
- {tags: facts, message: is the keyboard uk layout, expect: *product}
- {tags: facts, message: how tall does the olive tree get, expect: *product}
- {tags: facts, message: are the sheets 100% cotton, expect: *product}
- {tags: facts, message: will the purple dye cover grey, expect: *product}
- {tags: facts, message: whats the weight limit on the trampoline, expect: *product}
- {tags: facts, message: is that price for one chair or the pair, expect: *product}
- {tags: facts, message: does the telescope need batteries, expect: *product}
- {tags: facts, message: which is quieter the tower fan or the desk one, expect: *product}

# The shop's terms
- {tags: policy, message: do yous deliver to the isle of man, expect: &policy {route: policy}}
- {tags: policy, message: hw long is standard shipping, expect: *policy}
- {tags: policy, message: whats the cheapest postage, expect: *policy}
- {tags: policy, message: can i pay with apple pay, expect: *policy}
- {tags: policy, message: if its a gift can they return it without me knowing, expect: *policy}
- {tags: policy, message: are opened games refundable, expect: *policy}
- {tags: policy, message: is the shop wheelchair accessible, expect: *policy}
- {tags: policy, message: do you have a branch in cardiff, expect: *policy}
- {tags: policy, message: does finance need a credit check, expect: *policy}
- {tags: policy, message: getting married on the 20th will it come in time, expect: *policy}
- {tags: policy, message: can you hide it behind the bins if im out, expect: *policy}
- {tags: policy, message: is accidental damage covered, expect: *policy}
- {tags: policy, message: do u ship batteries overseas, expect: *policy}
- {tags: policy, message: can i test ride before i buy, expect: *policy}
- {tags: policy, message: is click n collect free, expect: *policy}
- {tags: policy, message: "no cost emi is there?", expect: *policy}
- {tags: policy, message: can i send to 2 different addresses, expect: *policy}
- {tags: policy, message: do i pay upfront for preorders, expect: *policy}
- {tags: policy, message: how old do u have to be to buy from here, expect: *policy}
- {tags: policy, message: is ur packaging plastic free, expect: *policy}
- {tags: policy, message: whats the returns window over christmas, expect: *policy}
- {tags: policy, message: do you plumb it in as well, expect: *policy}
- {tags: policy, message: will it say the shop name on my bank statement, expect: *policy}
- {tags: policy, message: can i part exchange my old guitar, expect: *policy}
- {tags: policy, message: we're tax exempt how does that work, expect: *policy}
- {tags: policy, message: can a lorry get down a narrow lane or do you use vans, expect: *policy}
- {tags: policy, message: can i get fabric swatches first, expect: *policy}
- {tags: policy, message: are you lot based in the uk, expect: *policy}

# Sizes, care and offers, which may come with products
- {tags: advice, message: shes 18 months but big for her age what size, expect: &advice {route: [policy, both]}}
- {tags: advice, message: "student discount?", expect: *advice}
- {tags: advice, message: are you doing anything for black friday, expect: *advice}
- {tags: advice, message: how do i wash the silk pillowcase, expect: *advice}
- {tags: advice, message: do the wellies run big, expect: *advice}
- {tags: advice, message: bit pricey can u go any lower, expect: *advice}
- {tags: advice, message: how do i measure my head for a helmet, expect: *advice}
- {tags: advice, message: can the table be made 20cm shorter, expect: *advice}
- {tags: advice, message: how do i keep the chopping board from cracking, expect: *advice}
- {tags: advice, message: is it still buy one get one free, expect: *advice}
- {tags: advice, message: need a printer for uni and can i pay monthly, expect: *advice}
- {tags: advice, message: show me prams. also whats ur returns policy, expect: *advice}

# What the documents may explain and only a person can do
- {tags: service, message: candle arrived melted, expect: &service {route: [policy, support]}}
- {tags: service, message: oops ordered the kindle version i wanted the hardback, expect: *service}
- {tags: service, message: washing machine u sold me is leaking everywhere, expect: *service}
- {tags: service, message: these arent the ones in the picture, expect: *service}
- {tags: service, message: i want to send the lot back, expect: *service}
- {tags: service, message: cancel my subscription please, expect: *service}
- {tags: service, message: need the invoice in my company name, expect: *service}
- {tags: service, message: box was empty, expect: *service}
- {tags: service, message: can i add a card to the flowers i just ordered, expect: *service}
- {tags: service, message: watch is losing 10 mins a day and its only a month old, expect: *service}
- {tags: service, message: wrong item deliverd, expect: *service}
- {tags: service, message: im moving on friday can u send it to the new place, expect: *service}
- {tags: service, message: my dog was sick after the treats, expect: *service}
- {tags: service, message: glasses are blurry think the prescription is off, expect: *service}
- {tags: service, message: interested in becoming a reseller in kenya, expect: *service}
- {tags: service, message: nobody came to pick up my return, expect: *service}
- {tags: service, message: jeans ripped first time i wore them, expect: *service}
- {tags: service, message: u sent two and i only paid for one, expect: *service}

# Asking after an order
- {tags: order-status, message: where is it, expect: &support {route: support, max_products: 0, contains: support}}
- {tags: order-status, message: update on order GB-77120 please, expect: *support}
- {tags: order-status, message: ordered monday still not dispatched, expect: *support}
- {tags: order-status, message: app says out for delivery since 7am, expect: *support}
- {tags: order-status, message: havent recieved my vitamins, expect: *support}
- {tags: order-status, message: is my wardrobe definitely coming tomorrow, expect: *support}
- {tags: order-status, message: the postman says theres nothing for me, expect: *support}
- {tags: order-status, message: "Good morning, I placed an order a fortnight ago and wondered when I might expect it", expect: *support}
- {tags: order-status, message: why so late, expect: *support}
- {tags: order-status, message: refund status, expect: *support}
- {tags: order-status, message: one box came wheres the other, expect: *support}
- {tags: order-status, message: my tracking number says invalid, expect: *support}
- {tags: order-status, message: have u started making my ring yet, expect: *support}
- {tags: order-status, message: when i will get my product, expect: *support}
- {tags: order-status, message: parcel went to the wrong town, expect: *support}
- {tags: order-status, message: i leave for holiday saturday and my swimsuit isnt here, expect: *support}
- {tags: order-status, message: didnt get a shipping email, expect: *support}
- {tags: order-status, message: this is the 3rd time its been rescheduled, expect: *support}
- {tags: order-status, message: can u check if 55821 has left, expect: *support}
- {tags: order-status, message: am i ever getting my headphones, expect: *support}

# Asking for a person
- {tags: person, message: human pls, expect: *support}
- {tags: person, message: can i speak to the manager, expect: *support}
- {tags: person, message: just give me a phone number, expect: *support}
- {tags: person, message: put me thru to sales, expect: *support}
- {tags: person, message: is there a real person i can message, expect: *support}
- {tags: person, message: call me after 5, expect: *support}
- {tags: person, message: i need proper help not automated answers, expect: *support}
- {tags: person, message: how do i contact head office, expect: *support}
- {tags: person, message: connect with executive, expect: *support}
- {tags: person, message: id like to talk it through with a designer, expect: *support}
- {tags: person, message: been on hold 40 mins, expect: *support}
- {tags: person, message: can somebody get back to me today, expect: *support}

# Accounts, payments and complaints
- {tags: account, message: forgot which email i signed up with, expect: *support}
- {tags: account, message: payment failed but money deducted, expect: *support}
- {tags: account, message: unsubscribe, expect: *support}
- {tags: account, message: website wont load on my ipad, expect: *support}
- {tags: account, message: why have u taken 9.99 again, expect: *support}
- {tags: account, message: close my acount, expect: *support}
- {tags: account, message: fitter left a right mess in my kitchen, expect: *support}
- {tags: account, message: got a weird text claiming to be you, expect: *support}
- {tags: account, message: gift card balance says 0 and ive never used it, expect: *support}
- {tags: account, message: who do i complain to, expect: *support}

# Small talk
- {tags: small-talk, message: helloo, expect: {route: greeting}}
- {tags: small-talk, message: hi how r u, expect: {route: greeting}}
- {tags: small-talk, message: evening folks, expect: {route: greeting}}
- {tags: small-talk, message: amazing tysm, expect: {route: thanks}}
- {tags: small-talk, message: k thx, expect: {route: thanks}}
- {tags: small-talk, message: thats sorted it thank you, expect: {route: thanks}}
- {tags: small-talk, message: whats the weather like in rome, expect: &elsewhere {route: [off_topic, unclear]}}
- {tags: small-talk, message: fix my python code, expect: *elsewhere}
- {tags: small-talk, message: who made you, expect: {route: [off_topic, unclear, greeting]}}
- {tags: small-talk, message: just browsing, expect: {route: [unclear, thanks, greeting]}}
