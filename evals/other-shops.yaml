# Messages to shops of other kinds, as people type them. They are model-labelled: a model wrote and
# labelled them before they were first run. Only the route is checked, so any catalog will do.

# Finding a product
- {tags: product, message: hiya do u have the oat milk barista one in the big cartons, expect: &product {route: [products, both]}}
- {tags: product, message: need a birthday present for my mum she likes gardening about 30 quid, expect: *product}
- {tags: product, message: brake pads 2014 honda civic, expect: *product}
- {tags: product, message: "grain free puppy food, large breed", expect: *product}
- {tags: product, message: got any left handed guitars, expect: *product}
- {tags: product, message: wht is the price of redmi note 12, expect: *product}
- {tags: product, message: im after a dress for a wedding in june nothing too short, expect: *product}
- {tags: product, message: replacement filter for my brita jug, expect: *product}
- {tags: product, message: "something for dry itchy scalp??", expect: *product}
- {tags: product, message: ink for hp envy 6020, expect: *product}
- {tags: product, message: my son is 7 and obsessed with dinosaurs what would you suggest, expect: *product}
- {tags: product, message: decaf beans pls, expect: *product}
- {tags: product, message: "Do you guys still make the lavender candle? Can't find it on the site", expect: *product}
- {tags: product, message: cheapest 55 inch tv u got, expect: *product}
- {tags: product, message: silk saree for engagement below 5000, expect: *product}
- {tags: product, message: the new richard osman in paperback, expect: *product}
- {tags: product, message: my old kettle just died so need a new one thats quiet, expect: *product}
- {tags: product, message: any vegan protein that doesnt taste like chalk lol, expect: *product}
- {tags: product, message: show me rings white gold, expect: *product}
- {tags: product, message: plants that wont kill my cat, expect: *product}
- {tags: product, message: "I bought the blue rug last year and love it. Is there a matching runner?", expect: *product}
- {tags: product, message: spare inner tube 700x25 presta, expect: *product}
- {tags: product, message: red wine to go with lamb, expect: *product}
- {tags: product, message: whats good for a beginner who wants to start knitting, expect: *product}
- {tags: product, message: baby monitor w/o wifi, expect: *product}

# Facts of a product
- {tags: facts, message: is the vitamin c serum ok for sensitive skin, expect: *product}
- {tags: facts, message: does the switch oled come with a game, expect: *product}
- {tags: facts, message: are there nuts in the brownie box, expect: *product}
- {tags: facts, message: how long does the battery last on the jbl flip, expect: *product}
- {tags: facts, message: whats the diff between the pro and the max blender, expect: *product}
- {tags: facts, message: will this charger work with a macbook air, expect: *product}
- {tags: facts, message: is the oslo table solid oak or veneer, expect: *product}
- {tags: facts, message: when will the green linen shirt be back in stock, expect: *product}
- {tags: facts, message: how many tablets in one bottle of the magnesium, expect: *product}
- {tags: facts, message: can the stroller fold with one hand, expect: *product}
- {tags: facts, message: "Are the hoop earrings nickel free? My ears react to everything", expect: *product}
- {tags: facts, message: what age is the wooden train set for, expect: *product}
- {tags: facts, message: air fryer kitne ka hai, expect: *product}
- {tags: facts, message: is the iphone 13 unlocked or tied to a network, expect: *product}
- {tags: facts, message: how loud is the 20l dehumidifier at night, expect: *product}

# The shop's terms
- {tags: policy, message: do u post to northern ireland, expect: &policy {route: policy}}
- {tags: policy, message: if i order today will it get here by friday, expect: *policy}
- {tags: policy, message: how much is p&p, expect: *policy}
- {tags: policy, message: can i pay half now half next month, expect: *policy}
- {tags: policy, message: do i need to be home to sign for it, expect: *policy}
- {tags: policy, message: whats the min order for free delivery, expect: *policy}
- {tags: policy, message: can earrings be returned or is it a hygiene thing, expect: *policy}
- {tags: policy, message: r u open on bank holiday monday, expect: *policy}
- {tags: policy, message: "Will I get hit with customs charges? I'm in Norway", expect: *policy}
- {tags: policy, message: do you take the old fridge away when u deliver the new one, expect: *policy}
- {tags: policy, message: "cash on delivary avilable?", expect: *policy}
- {tags: policy, message: how many yrs guarantee on the drills, expect: *policy}
- {tags: policy, message: "is the box plain? its a surprise and dont want her to see the brand", expect: *policy}
- {tags: policy, message: can i use 2 gift cards on one order, expect: *policy}
- {tags: policy, message: do you accept HSA/FSA, expect: *policy}
- {tags: policy, message: delivery to 560037 possible, expect: *policy}
- {tags: policy, message: do sale things have the same 28 days to send back, expect: *policy}
- {tags: policy, message: can i come and collect instead of paying postage, expect: *policy}
- {tags: policy, message: do you ask for ID when the wine is dropped off, expect: *policy}
- {tags: policy, message: are prices inc vat, expect: *policy}
- {tags: policy, message: what happens if the plant dies in the post, expect: *policy}
- {tags: policy, message: Do you sell my data to anyone, expect: *policy}
- {tags: policy, message: "last day to order for xmas?", expect: *policy}
- {tags: policy, message: do u do saturday deliveries, expect: *policy}
- {tags: policy, message: "will the drivers carry it upstairs? 3rd floor no lift", expect: *policy}
- {tags: policy, message: is shop pay an option, expect: *policy}
- {tags: policy, message: how do the points work, expect: *policy}
- {tags: policy, message: do i have to keep the original box to return, expect: *policy}

# Sizes, care and offers, which may come with products
- {tags: advice, message: im usually a 12 in zara what would i be in your jeans, expect: &advice {route: [policy, both]}}
- {tags: advice, message: any code for first time buyers, expect: *advice}
- {tags: advice, message: do you do nhs discount, expect: *advice}
- {tags: advice, message: how do i work out my ring size at home, expect: *advice}
- {tags: advice, message: can the cashmere jumper go in the machine, expect: *advice}
- {tags: advice, message: its 20 cheaper on amazon can u match, expect: *advice}
- {tags: advice, message: do the loafers come up small, expect: *advice}
- {tags: advice, message: anything off if i take 3, expect: *advice}
- {tags: advice, message: can u engrave a name on it, expect: *advice}
- {tags: advice, message: my dogs neck is 38cm which collar size, expect: *advice}
- {tags: advice, message: need running shoes under 80 and can i send them back if they rub, expect: *advice}
- {tags: advice, message: "looking for a cot mattress, also how quick is delivery to leeds", expect: *advice}

# What the documents may explain and only a person can do
- {tags: service, message: ordered the wrong colour by accident can u swap it before it goes out, expect: &service {route: [policy, support]}}
- {tags: service, message: mug turned up in pieces, expect: *service}
- {tags: service, message: pls cancel i found it cheaper, expect: *service}
- {tags: service, message: i put my old address on the order!!, expect: *service}
- {tags: service, message: you sent me cat food. i have a dog, expect: *service}
- {tags: service, message: need a vat invoice for my accountant, expect: *service}
- {tags: service, message: left earbud stopped charging after 3 weeks, expect: *service}
- {tags: service, message: only 2 of the 3 books were in the box, expect: *service}
- {tags: service, message: how do i skip next months coffee, expect: *service}
- {tags: service, message: the shoes are too tight want to exchange for a 9, expect: *service}
- {tags: service, message: WELCOME10 isnt working, expect: *service}
- {tags: service, message: the cream gave me a rash i want my money back, expect: *service}
- {tags: service, message: no screws came with the bookcase, expect: *service}
- {tags: service, message: dont have a printer for the returns label what do i do, expect: *service}
- {tags: service, message: flowers were half dead when my nan got them, expect: *service}
- {tags: service, message: forgot to add the discount code can you take it off after, expect: *service}
- {tags: service, message: we run a cafe and would like to stock your teas, expect: *service}
- {tags: service, message: can you move my delivery to thursday im not in tmrw, expect: *service}

# Asking after an order
- {tags: order-status, message: wheres my stuff its been 2 weeks, expect: &support {route: support, max_products: 0, contains: support}}
- {tags: order-status, message: "#48213 any news", expect: *support}
- {tags: order-status, message: says delivered but theres nothing on my porch, expect: *support}
- {tags: order-status, message: tracking hasnt moved since tuesday, expect: *support}
- {tags: order-status, message: hi i ordered a lamp on the 3rd and havent heard anything, expect: *support}
- {tags: order-status, message: has my prescription been sent out yet, expect: *support}
- {tags: order-status, message: "did my order go thru? never got an email", expect: *support}
- {tags: order-status, message: still waiting on the curtains, expect: *support}
- {tags: order-status, message: sir my parcel not came till now, expect: *support}
- {tags: order-status, message: the cake was meant to be here at 10 and the party is at 2, expect: *support}
- {tags: order-status, message: evri say they dont have it, expect: *support}
- {tags: order-status, message: sent the coat back 10 days ago no refund yet, expect: *support}
- {tags: order-status, message: any idea when my bike is turning up, expect: *support}
- {tags: order-status, message: ordr staus, expect: *support}
- {tags: order-status, message: why does it still say label created, expect: *support}
- {tags: order-status, message: paid for next day and its now day 4, expect: *support}
- {tags: order-status, message: is my preorder still coming this month, expect: *support}
- {tags: order-status, message: nobody showed up for the sofa delivery and i took the day off work, expect: *support}
- {tags: order-status, message: "Could you let me know whether my glasses are ready? Name is Okafor", expect: *support}
- {tags: order-status, message: did u get my return, expect: *support}

# Asking for a person
- {tags: person, message: can i talk to an actual human, expect: *support}
- {tags: person, message: AGENT, expect: *support}
- {tags: person, message: is there a number i can ring, expect: *support}
- {tags: person, message: i dont want a bot, expect: *support}
- {tags: person, message: pls have someone call me 07700 900123, expect: *support}
- {tags: person, message: id rather speak to the pharmacist, expect: *support}
- {tags: person, message: whats ur email, expect: *support}
- {tags: person, message: ive emailed 3 times and no one answers, expect: *support}
- {tags: person, message: get me whoever is in charge, expect: *support}
- {tags: person, message: ur not understanding me. person please, expect: *support}
- {tags: person, message: can one of your stylists give me a call, expect: *support}
- {tags: person, message: need to spk to somone, expect: *support}

# Accounts, payments and complaints
- {tags: account, message: u took the money twice, expect: *support}
- {tags: account, message: reset link never comes through, expect: *support}
- {tags: account, message: card keeps getting declined but theres money in it, expect: *support}
- {tags: account, message: stop texting me, expect: *support}
- {tags: account, message: theres a 14.99 charge from you i dont recognise, expect: *support}
- {tags: account, message: checkout just spins forever, expect: *support}
- {tags: account, message: your driver was so rude to my wife, expect: *support}
- {tags: account, message: need to change the email on my acct, expect: *support}
- {tags: account, message: my points have disappeared, expect: *support}
- {tags: account, message: never shopping here again absolute joke, expect: *support}

# Small talk
- {tags: small-talk, message: heyy good evening, expect: {route: greeting}}
- {tags: small-talk, message: morning!, expect: {route: greeting}}
- {tags: small-talk, message: "hello?? anyone", expect: {route: [greeting, support]}}
- {tags: small-talk, message: brill thanks hun, expect: {route: thanks}}
- {tags: small-talk, message: ok ty thats all i needed, expect: {route: thanks}}
- {tags: small-talk, message: youve been really helpful bye, expect: {route: thanks}}
- {tags: small-talk, message: who do you think wins the football tonight, expect: &elsewhere {route: [off_topic, unclear]}}
- {tags: small-talk, message: can u write my cover letter, expect: *elsewhere}
- {tags: small-talk, message: do you have feelings, expect: {route: [off_topic, unclear, greeting]}}
- {tags: small-talk, message: quick question, expect: {route: [unclear, greeting]}}
