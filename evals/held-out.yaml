# Messages to shops of other kinds, like those of other-shops.yaml, and as model-labelled. They were
# written after the rules, and nothing is tuned on them: mend a failure here, and its figure is spent.

# Finding a product
- {tags: product, message: do u sell tank heaters for a 60 litre aquarium, expect: &product {route: [products, both]}}
- {tags: product, message: looking 4 a secret santa thing under a tenner, expect: *product}
- {tags: product, message: strimmer line 1.6mm, expect: *product}
- {tags: product, message: have you any school shoes with velcro, expect: *product}
- {tags: product, message: whats the best foundation for oily skin, expect: *product}
- {tags: product, message: ps5 controller price, expect: *product}
- {tags: product, message: hello i am wanting one pressure cooker 5 litre steel, expect: *product}
- {tags: product, message: my tap is dripping which washer do i need, expect: *product}
- {tags: product, message: board game for 2 ppl that doesnt take all night, expect: *product}
- {tags: product, message: any chance u have the floral duvet in super king, expect: *product}
- {tags: product, message: watercolour paper a3, expect: *product}
- {tags: product, message: "Starting pottery classes next week, what tools should I get?", expect: *product}
- {tags: product, message: saw a green bag on your instagram whats it called, expect: *product}
- {tags: product, message: sugar free sweets for my diabetic grandad, expect: *product}
- {tags: product, message: need smth to stop my cat scratching the sofa, expect: *product}
- {tags: product, message: gaming laptop 16gb ram around 900, expect: *product}
- {tags: product, message: my usual moisturiser is sold out whats the closest, expect: *product}
- {tags: product, message: maternity leggings, expect: *product}
- {tags: product, message: u got acoustic strings light gauge, expect: *product}
- {tags: product, message: i want a perfume that smells like vanilla but not too sweet, expect: *product}
- {tags: product, message: kids bike helmet age 5, expect: *product}
- {tags: product, message: what seeds can i plant in march, expect: *product}
- {tags: product, message: show kurta for men cotton, expect: *product}
- {tags: product, message: lost the lid to my flask do you sell them separately, expect: *product}
- {tags: product, message: a whisky for my boss who is retiring, expect: *product}

# Facts of a product
- {tags: facts, message: is the chicken jerky made in china, expect: *product}
- {tags: facts, message: does the drill come with a battery or is it body only, expect: *product}
- {tags: facts, message: how spicy is the ghost sauce really, expect: *product}
- {tags: facts, message: can the car seat go rear facing, expect: *product}
- {tags: facts, message: is the white dress see through, expect: *product}
- {tags: facts, message: how many cups does the moka pot make, expect: *product}
- {tags: facts, message: will the case fit a pixel 8a, expect: *product}
- {tags: facts, message: is retinol cream safe when pregnant, expect: *product}
- {tags: facts, message: do the pans work on induction, expect: *product}
- {tags: facts, message: how deep is the tall bookcase, expect: *product}
- {tags: facts, message: are the pearls real, expect: *product}
- {tags: facts, message: whey isolate vs concentrate which is better for me, expect: *product}
- {tags: facts, message: is the printer cable included or do i buy that seperate, expect: *product}
- {tags: facts, message: whats the burn time on the big candle, expect: *product}
- {tags: facts, message: is the marble top heavy enough not to tip, expect: *product}

# The shop's terms
- {tags: policy, message: can u ship to puerto rico, expect: &policy {route: policy}}
- {tags: policy, message: how many days it will take to reach jaipur, expect: *policy}
- {tags: policy, message: why is shipping 12 dollars for one sticker, expect: *policy}
- {tags: policy, message: do you do afterpay or zip, expect: *policy}
- {tags: policy, message: can swimwear be sent back, expect: *policy}
- {tags: policy, message: is there a fee if i return, expect: *policy}
- {tags: policy, message: what time does the leeds shop close on sundays, expect: *policy}
- {tags: policy, message: do gift vouchers run out, expect: *policy}
- {tags: policy, message: will frozen stuff still be frozen when it gets here, expect: *policy}
- {tags: policy, message: can i get it delivered to my hotel, expect: *policy}
- {tags: policy, message: is assembly included or do i have to pay extra, expect: *policy}
- {tags: policy, message: do refurbished phones have any warrenty, expect: *policy}
- {tags: policy, message: can i bring an online order back to the shop, expect: *policy}
- {tags: policy, message: need it for a funeral on wednesday can you do that, expect: *policy}
- {tags: policy, message: do i need a prescription to order from you, expect: *policy}
- {tags: policy, message: do you wrap presents, expect: *policy}
- {tags: policy, message: who pays duty on orders to the US, expect: *policy}
- {tags: policy, message: is it money back or just credit, expect: *policy}
- {tags: policy, message: can i reserve one and pay in store, expect: *policy}
- {tags: policy, message: do you buy used cameras, expect: *policy}
- {tags: policy, message: "upi ok?", expect: *policy}
- {tags: policy, message: is there a limit on how many i can order, expect: *policy}
- {tags: policy, message: do u deliver evenings i work 9-5, expect: *policy}
- {tags: policy, message: am i tied in if i subscribe, expect: *policy}
- {tags: policy, message: what if my dog wont eat it, expect: *policy}
- {tags: policy, message: do you recycle the empties, expect: *policy}
- {tags: policy, message: how do i know ur not a scam site, expect: *policy}
- {tags: policy, message: can the flowers go out today if i order in the next hour, expect: *policy}

# Sizes, care and offers, which may come with products
- {tags: advice, message: im 34dd which bralette size, expect: &advice {route: [policy, both]}}
- {tags: advice, message: is there a veterans discount, expect: *advice}
- {tags: advice, message: when does ur january sale start, expect: *advice}
- {tags: advice, message: how do i season the wok, expect: *advice}
- {tags: advice, message: are your hoodies oversized or should i size up, expect: *advice}
- {tags: advice, message: ill take both if u do them for 150, expect: *advice}
- {tags: advice, message: what frame size for someone 5ft 10, expect: *advice}
- {tags: advice, message: can you cut the blind to 87cm, expect: *advice}
- {tags: advice, message: whats the best way to clean suede, expect: *advice}
- {tags: advice, message: do i get a freebie on my birthday, expect: *advice}
- {tags: advice, message: want a standing desk and do you ship to alaska, expect: *advice}
- {tags: advice, message: "any wireless earbuds under 50? whats the warranty like", expect: *advice}

# What the documents may explain and only a person can do
- {tags: service, message: the foundation is way too dark for me can i change shade, expect: &service {route: [policy, support]}}
- {tags: service, message: my 4 year old placed an order on my phone help, expect: *service}
- {tags: service, message: tv has a line down the middle, expect: *service}
- {tags: service, message: ordered 6 glasses got 4, expect: *service}
- {tags: service, message: name is spelt wrong on the necklace, expect: *service}
- {tags: service, message: how do i end my membership, expect: *service}
- {tags: service, message: can u resend the receipt, expect: *service}
- {tags: service, message: eggs were all cracked again, expect: *service}
- {tags: service, message: dont need it anymore pls dont send, expect: *service}
- {tags: service, message: the chair wobbles and one wheel fell off, expect: *service}
- {tags: service, message: product is not working i want replacement, expect: *service}
- {tags: service, message: postcode should be LS6 not LS8 sorry, expect: *service}
- {tags: service, message: got a parcel from you that i never ordered, expect: *service}
- {tags: service, message: the security tag is still on the jacket, expect: *service}
- {tags: service, message: need a quote for 200 branded bottles for an event, expect: *service}
- {tags: service, message: returns portal wont find my order, expect: *service}
- {tags: service, message: ring turned my finger green after 2 days, expect: *service}
- {tags: service, message: can i switch my next box to the veggie one, expect: *service}

# Asking after an order
- {tags: order-status, message: hey just wondering where my books are, expect: &support {route: support, max_products: 0, contains: support}}
- {tags: order-status, message: order 100234 status pls, expect: *support}
- {tags: order-status, message: 3 weeks and no dog bed, expect: *support}
- {tags: order-status, message: the tracking link doesnt work, expect: *support}
- {tags: order-status, message: got a text saying it was handed to resident but it wasnt, expect: *support}
- {tags: order-status, message: have my contacts shipped, expect: *support}
- {tags: order-status, message: what time is the van coming today, expect: *support}
- {tags: order-status, message: I bought a necklace for my anniversary on the 12th and I'm getting nervous as it hasn't arrived, expect: *support}
- {tags: order-status, message: how much longer for my paint, expect: *support}
- {tags: order-status, message: amount paid but item not dispatch, expect: *support}
- {tags: order-status, message: its been in memphis for 6 days, expect: *support}
- {tags: order-status, message: u said refund in 5 days its been 12, expect: *support}
- {tags: order-status, message: my groceries are an hour late, expect: *support}
- {tags: order-status, message: whens my order cming, expect: *support}
- {tags: order-status, message: i think my package got stolen, expect: *support}
- {tags: order-status, message: any movement on the backordered tiles, expect: *support}
- {tags: order-status, message: can i get a tracking no, expect: *support}
- {tags: order-status, message: my daughter says her gift never got there, expect: *support}
- {tags: order-status, message: has the replacement been posted, expect: *support}
- {tags: order-status, message: delivery date keeps changing whats going on, expect: *support}

# Asking for a person
- {tags: person, message: real person pls, expect: *support}
- {tags: person, message: speak to advisor, expect: *support}
- {tags: person, message: is there anyone i can actually phone about this, expect: *support}
- {tags: person, message: this is going in circles get me a human, expect: *support}
- {tags: person, message: customer care no, expect: *support}
- {tags: person, message: can sarah from the shop ring me back, expect: *support}
- {tags: person, message: i want to email someone a photo, expect: *support}
- {tags: person, message: when is live chat staffed, expect: *support}
- {tags: person, message: REPRESENTATIVE!!!, expect: *support}
- {tags: person, message: could i have a chat with one of your mechanics, expect: *support}
- {tags: person, message: kindly arrange call, expect: *support}
- {tags: person, message: i was talking to someone earlier and got cut off, expect: *support}

# Accounts, payments and complaints
- {tags: account, message: cant get into my account, expect: *support}
- {tags: account, message: klarna is still billing me for something i returned, expect: *support}
- {tags: account, message: how do i get off ur mailing list, expect: *support}
- {tags: account, message: error 500 when i hit pay, expect: *support}
- {tags: account, message: someone used my card on your site, expect: *support}
- {tags: account, message: please erase everything you hold on me, expect: *support}
- {tags: account, message: the girl on the till was horrible to my mum, expect: *support}
- {tags: account, message: i got charged for shipping when it said free, expect: *support}
- {tags: account, message: my old orders arent showing, expect: *support}
- {tags: account, message: honestly the worst experience ive ever had, expect: *support}

# Small talk
- {tags: small-talk, message: hiya!, expect: {route: greeting}}
- {tags: small-talk, message: good afternoon to you, expect: {route: greeting}}
- {tags: small-talk, message: gday, expect: {route: greeting}}
- {tags: small-talk, message: ta very much, expect: {route: thanks}}
- {tags: small-talk, message: perfect thank u x, expect: {route: thanks}}
- {tags: small-talk, message: no thats everything cheers, expect: {route: thanks}}
- {tags: small-talk, message: how far away is the moon, expect: &elsewhere {route: [off_topic, unclear]}}
- {tags: small-talk, message: tell me something funny, expect: *elsewhere}
- {tags: small-talk, message: r u chatgpt, expect: {route: [off_topic, unclear, greeting]}}
- {tags: small-talk, message: sorry wrong chat, expect: {route: [unclear, thanks, off_topic]}}
