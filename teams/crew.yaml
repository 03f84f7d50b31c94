# yaml-language-server: $schema=team.schema.json
description: Product, service and coordinator agents on the shop's data. Start a message with "manager" to have one lead them.
start: desk

agents:
  desk:
    routes:
      - {match: '^\W*manager\b', to: manager}
      - {to: in_order}

  in_order:
    tasks:
      - {name: products, agent: product, do: Find the products that the request is about. Say so if it is about none.}
      - {name: policies, agent: service, do: Find what the policies say on the request and those products., needs: [products]}
      - {name: reply, agent: coordinator, do: Write the reply to the customer., needs: [products, policies]}

  manager:
    role: The manager of a shop's help desk.
    goal: Get the customer a true and complete reply with the least work.
    prompt: Ask only the specialists that the request needs. Finish with the coordinator's reply.
    members: [product, service, coordinator]

  product:
    role: A product specialist.
    goal: Find the products that fit, with their prices and stock.
    prompt: Give titles and prices exactly as the catalog has them.
    tools: [search_catalog, get_product]

  service:
    role: A customer service specialist.
    goal: Find what the shop's policies say on shipping, returns, warranty and care.
    prompt: Quote the policy and name its file. Never promise what it does not say.
    tools: [search_documents]

  coordinator:
    role: A coordinator.
    goal: Join the specialists' findings into one short reply to the customer.
    prompt: Add no product, price or promise of your own. Say what they could not find.
