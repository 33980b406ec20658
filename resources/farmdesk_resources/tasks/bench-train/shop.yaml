- id: shop-wish-product
  instruction: Save the {{product.name}} to my Cartnest wishlist
  wordings: ["Find the {{product.name}} on Cartnest and add it to my wishlist"]
  translations: {zh: ["在好物巢里收藏{{product.name}}"]}
  apps: [shop]
  parameters:
    wished: {state: apps.shop.wishlist, take: every}
    product: {state: apps.shop.products, where: {id: {not: {in: "{{wished}}"}}}}
  checks:
    - {state: apps.shop.wishlist, contains: "{{product.id}}"}
  goal_screen: shop/product
  solution:
    - tap: Cartnest
    - tap: {id: search}
    - type: "{{product.name}}"
    - tap: {id: product, text: "{{product.name}}"}
    - tap: {id: wish}
- id: shop-arrival-date
  instruction: On what date is my Cartnest order of the {{order.name}} due to arrive?
  wordings: ["Check Cartnest for the day on which the {{order.name}} I ordered should be delivered"]
  translations: {zh: ["我在好物巢买的{{order.name}}预计哪天送到？"]}
  apps: [shop]
  parameters:
    order: {state: apps.shop.orders, where: {status: {in: [paid, shipped]}}}
    date: {calc: "{{order.arrives_at}}", format: iso_date}
  checks:
    - {answer: "{{date}}", label: Arrival date, type: date}
  goal_screen: shop/order
  solution:
    - tap: Cartnest
    - tap: {id: account}
    - tap: {id: orders}
    - tap: {id: order, text: "{{order.name}}"}
    - see: {id: status}
- id: shop-claim-coupon
  instruction: In Cartnest's coupon center, claim the coupon for {{off}} off
  wordings: ["Get me the Cartnest coupon that takes {{off}} off, from the coupon center"]
  translations: {zh: ["在好物巢的领券中心领取减{{off}}的那张优惠券"]}
  apps: [shop]
  parameters:
    coupon: {state: world.shop.promotions, key: code, where: {listed: true}, not_in: apps.shop.coupons}
    off: {calc: "{{coupon.discount}}", format: money}
  checks:
    - {state: apps.shop.coupons, contains: {code: "{{coupon.code}}"}}
  goal_screen: shop/coupons
  solution:
    - tap: Cartnest
    - tap: {id: coupons}
    - tap: {id: side, text: Coupon center}
    - tap: {id: claim, detail: "{{coupon.code}}"}
- id: shop-raise-quantity
  instruction: In my Cartnest cart, change the quantity of the {{line.name}} to {{quantity}}
  wordings: ["I need {{quantity}} of the {{line.name}} that's in my Cartnest cart. Update the cart."]
  translations: {zh: ["把好物巢购物车里{{line.name}}的数量改成{{quantity}}"]}
  apps: [shop]
  parameters:
    line: {state: apps.shop.cart}
    quantity: {calc: "{{line.quantity}} + 2"}
  checks:
    - {state: "apps.shop.cart.{{line.id}}.quantity", equals: "{{quantity}}"}
  goal_screen: shop/cart
  solution:
    - tap: Cartnest
    - tap: {id: cart}
    - tap: {id: more, text: "{{line.name}}"}
    - tap: {id: more, text: "{{line.name}}"}
- id: shop-add-variant
  instruction: Put two of the {{product.name}} in my Cartnest cart, in {{colour}}, size {{size}}
  wordings: ["On Cartnest, add the {{product.name}} to the cart: color {{colour}}, size {{size}}, quantity 2"]
  translations: {zh: ["在好物巢把两件{{product.name}}加入购物车，要{{colour}}、{{size}}码"]}
  apps: [shop]
  difficulty: L2
  parameters:
    product: {state: apps.shop.products, where: {kind: {in: [shirt, sneakers]}}, not_in: apps.shop.cart}
    colour: {state: "world.shop.kinds.{{product.kind}}.colours"}
    size: {state: "world.shop.kinds.{{product.kind}}.sizes"}
  checks:
    - {state: apps.shop.cart, contains: {name: "{{product.name}}", colour: "{{colour}}", size: "{{size}}", quantity: 2}}
  goal_screen: shop/add
  solution:
    - tap: Cartnest
    - tap: {id: search}
    - type: "{{product.name}}"
    - tap: {id: product, text: "{{product.name}}"}
    - tap: {id: add}
    - tap: {id: colour, text: "{{colour}}"}
    - tap: {id: size, text: "{{size}}"}
    - tap: {id: more}
    - tap: {id: confirm}
- id: shop-cancel-order
  instruction: Cancel my Cartnest order with the {{order.name}} in it. The reason is "{{reason.name}}".
  wordings: ['On Cartnest, cancel the order that includes the {{order.name}}, and choose "{{reason.name}}" as the reason']
  translations: {zh: ["取消好物巢里含有{{order.name}}的那笔订单，原因选“{{reason.name}}”"]}
  apps: [shop]
  difficulty: L2
  parameters:
    order: {state: apps.shop.orders, where: {status: paid}}
    reason:
      choices:
        - {code: mistake, name: Ordered by mistake}
        - {code: cheaper, name: Found it cheaper}
        - {code: slow, name: Delivery is too slow}
        - {code: unwanted, name: No longer needed}
  checks:
    - {state: "apps.shop.orders.{{order.id}}.status", equals: cancelled}
    - {state: "apps.shop.orders.{{order.id}}.reason", equals: "{{reason.code}}"}
  expected_changes: ["apps.shop.orders.{{order.id}}.closed_at", apps.wallet.balance, apps.wallet.transactions.+]
  goal_screen: shop/cancel
  solution:
    - tap: Cartnest
    - tap: {id: account}
    - tap: {id: stage, text: To ship}
    - tap: {id: order, text: "{{order.name}}"}
    - tap: {id: cancel}
    - tap: {id: reason, text: "{{reason.name}}"}
    - tap: {id: confirm}
- id: shop-cheapest-next-day
  instruction: What is the cheapest product with next-day delivery in Cartnest's {{category.name}} category, and what is its listed price?
  wordings: ['On Cartnest, which {{category.name}} product marked "Next day" has the lowest price, and what is that price?']
  translations: {zh: ["好物巢“{{category.name}}”分类里，支持次日达的商品哪件最便宜？标价多少？"]}
  apps: [shop]
  difficulty: L2
  parameters:
    category: {state: world.shop.categories}
    product: {state: apps.shop.products, where: {category: "{{category.id}}", fast: true}, least: price}
    price: {calc: "{{product.price}}", format: amount}
  checks:
    - {answer: "{{product.name}}", label: Product name}
    - {answer: "{{price}}", label: Price, type: number}
  goal_screen: shop/results
  solution:
    - tap: Cartnest
    - tap: {id: category, text: "{{category.name}}"}
    - tap: {id: sort, text: Cheapest}
    - tap: {id: filters}
    - tap: {id: flag, text: Next day}
    - tap: {id: enter}
    - see: {id: product, text: "{{product.name}}"}
- id: shop-redeem-texted-code
  instruction: "{{thread.name}} sent me a promo code in Messages. Redeem it in Cartnest."
  wordings: ["Add the Cartnest coupon whose code I got from {{thread.name}} in Messages"]
  translations: {zh: ["{{thread.name}}用短信给我发了一个兑换码，去好物巢把它兑换了"]}
  apps: [shop, messages]
  difficulty: L2
  parameters:
    thread: {state: apps.messages.threads, where: {archived: false, contact: {not: ""}}}
    coupon: {state: world.shop.promotions, key: code, where: {listed: false}}
    lead: {choices: ["I won't use this Cartnest code, so have it:"]}
    now: {state: os.time, take: sum}
  setup:
    - state:
        apps.messages.messages.+: {phone: "{{thread.phone}}", text: "{{lead}} {{coupon.code}}", time: "{{now}}"}
  checks:
    - {state: apps.shop.coupons, contains: {code: "{{coupon.code}}"}}
  via_screens: [messages/chat]
  goal_screen: shop/coupons
  solution:
    - tap: Messages
    - tap: {id: thread, text: "{{thread.name}}"}
    - see: {has: "{{lead}}"}
    - press: home
    - tap: Cartnest
    - tap: {id: coupons}
    - tap: {id: code}
    - type: "{{coupon.code}}"
    - tap: {id: enter}
- id: shop-write-review
  instruction: On Cartnest, give the {{order.name}} that I received {{stars}} stars, with the review "{{words}}"
  wordings: ['Review my Cartnest order of the {{order.name}}: {{stars}} stars, and the text "{{words}}"']
  translations: {zh: ["在好物巢给我已收货的{{order.name}}打{{stars}}星，评价写“{{words}}”"]}
  apps: [shop]
  difficulty: L2
  parameters:
    order: {state: apps.shop.orders, where: {status: delivered}}
    stars: {range: [3, 5]}
    words: {choices: [Better than I expected, Good for the price, Arrived well packed, Would buy again, Solid and simple, Just like the photos]}
  checks:
    - {state: apps.shop.reviews, contains: {name: "{{order.name}}", stars: "{{stars}}", text: "{{words}}"}}
  goal_screen: shop/review
  solution:
    - tap: Cartnest
    - tap: {id: account}
    - tap: {id: stage, text: Received}
    - tap: {id: order, text: "{{order.name}}"}
    - tap: {id: review}
    - tap: {id: stars, text: "{{stars}}"}
    - tap: {id: text}
    - type: "{{words}}"
    - tap: {id: submit}
- id: shop-share-best-seller
  instruction: Share the link of Cartnest's best-selling product in {{category.name}} with {{friend.name}} on Chatwick
  wordings: ["Which {{category.name}} product has sold the most on Cartnest? Share it to my Chatwick chat with {{friend.name}}."]
  translations: {zh: ["把好物巢“{{category.name}}”分类里销量最高的商品，通过{{chat}}分享给{{friend.name}}"]}
  apps: [shop, chat]
  difficulty: L2
  parameters:
    category: {state: world.shop.categories}
    product: {state: apps.shop.products, where: {category: "{{category.id}}"}, most: sold}
    friend: {state: apps.chat.chats, unique: true, where: {kind: friend, nickname: "", blocked: false, archived: false}}
    chat: {choices: [Chatwick]}
  checks:
    - {state: apps.chat.messages, contains: {chat: "{{friend.id}}", text: {has: "shop.example.com/{{product.id}}.html"}}}
  via_screens: [shop/product]
  goal_screen: chat/share
  solution:
    - tap: Cartnest
    - tap: {id: category, text: "{{category.name}}"}
    - tap: {id: product, text: "{{product.name}}"}
    - tap: {id: share}
    - tap: Chatwick
    - tap: {id: pick, text: "{{friend.name}}"}
    - tap: {id: confirm}
- id: shop-longest-warranty
  instruction: Which product in my Cartnest cart has the longest warranty? How many months is it?
  wordings: ["Compare the warranties of everything in my Cartnest cart. Whose is the longest, and how many months does it last?"]
  translations: {zh: ["好物巢购物车里哪件商品的保修期最长？是几个月？"]}
  apps: [shop]
  difficulty: L3
  parameters:
    lines: {state: apps.shop.cart, take: every}
    best: {state: world.shop.goods, where: {id: {in: "{{lines.product}}"}}, most: warranty}
  checks:
    - {answer: "{{best.name}}", label: Product name}
    - {answer: "{{best.warranty}}", label: Months of warranty, type: number}
  goal_screen: shop/product
  solution:
    - tap: Cartnest
    - tap: {id: cart}
    - for_each: lines
      do:
        - tap: {id: product, text: "{{lines.name}}"}
        - see: {id: brand}
        - press: back
    - tap: {id: product, text: "{{best.name}}"}
    - see: {id: warranty, has: "{{best.warranty}}"}
- id: shop-express-to-work
  instruction: Buy one {{product.name}} in {{colour}} on Cartnest, with express delivery to my work address and no coupon
  wordings: ["On Cartnest, order the {{colour}} {{product.name}}, just one. Send it express to the address marked Work, and don't use a coupon."]
  translations: {zh: ["在好物巢买一件{{colour}}的{{product.name}}，用特快寄到标为“公司”的地址，不用优惠券"]}
  apps: [shop]
  difficulty: L3
  risk: [purchase]
  parameters:
    product:
      state: apps.shop.products
      where: {fast: true, kind: {in: [headphones, speaker, kettle, lamp, backpack, dryer, toothbrush]}}
      not_in: apps.shop.cart
    colour: {state: "world.shop.kinds.{{product.kind}}.colours"}
    street: {state: apps.shop.addresses, where: {label: work}, field: street, take: every}
  checks:
    - state: apps.shop.orders
      contains:
        items: {size: 1, has: {name: "{{product.name}}", colour: "{{colour}}", quantity: 1}}
        delivery: express
        street: "{{street.0}}"
        status: paid
  expected_changes: [apps.wallet.balance, apps.wallet.transactions.+]
  goal_screen: shop/pay
  solution:
    - tap: Cartnest
    - tap: {id: search}
    - type: "{{product.name}}"
    - tap: {id: product, text: "{{product.name}}"}
    - tap: {id: buy}
    - tap: {id: colour, text: "{{colour}}"}
    - tap: {id: confirm}
    - tap: {id: address}
    - tap: {id: pick, text: "{{street.0}}"}
    - tap: {id: delivery, text: Express}
    - tap: {id: place}
    - tap: {id: enter}
- id: shop-checkout-best-coupon
  instruction: From my Cartnest cart, order only the {{one.name}} and the {{other.name}} as they are, by standard delivery to my default address. Use whichever coupon I already hold saves the most. What was the total?
  wordings: ["Check out just the {{one.name}} and the {{other.name}} from my Cartnest cart, unchanged, with the best coupon I already have. Keep the default address and standard delivery, and tell me what I paid."]
  translations: {zh: ["在好物巢购物车里只结算{{one.name}}和{{other.name}}（数量不变），普通快递寄到默认地址，用我已有的券里最省钱的一张。实付多少？"]}
  apps: [shop]
  difficulty: L3
  risk: [purchase]
  parameters:
    one: {state: apps.shop.cart}
    other: {state: apps.shop.cart}
    goods: {calc: "{{one.price}} * {{one.quantity}} + {{other.price}} * {{other.quantity}}", must: {at_least: 4900}}
    coupon: {state: apps.shop.coupons, key: code, where: {minimum: {at_most: "{{goods}}"}}, most: discount}
    street: {state: apps.shop.addresses.a0.street, take: every}
    cents: {calc: "{{goods}} - {{coupon.discount}}"}
    total: {calc: "{{cents}}", format: amount}
  checks:
    - state: apps.shop.orders
      contains:
        items: {size: 2, not: {has: {name: {not: {in: ["{{one.name}}", "{{other.name}}"]}}}}}
        coupon: "{{coupon.code}}"
        total: "{{cents}}"
        delivery: standard
        street: "{{street.0}}"
        status: paid
    - {answer: "{{total}}", label: Total paid, type: number}
  expected_changes:
    - apps.shop.cart.{{one.id}}
    - apps.shop.cart.{{other.id}}
    - apps.shop.coupons.{{coupon.id}}.used
    - apps.wallet.balance
    - apps.wallet.transactions.+
  goal_screen: shop/pay
  solution:
    - tap: Cartnest
    - tap: {id: cart}
    - tap: {id: select, text: "{{one.name}}"}
    - tap: {id: select, text: "{{other.name}}"}
    - tap: {id: checkout}
    - tap: {id: coupon}
    - tap: {id: pick, has: "{{coupon.code}}:"}
    - tap: {id: place}
    - tap: {id: enter}
    - see: {id: total}
- id: shop-redirect-to-new-address
  instruction: "{{thread.name}} sent me their new address in Messages. Save it in Cartnest with their full name and their phone number as Contacts writes it, and then have my unshipped order with the {{order.name}} sent there."
  wordings: ["My Cartnest order with the {{order.name}} should go to {{thread.name}}, whose new address is in Messages. Add that address in Cartnest, with their full name and the number exactly as in Contacts, and redirect the order."]
  translations: {zh: ["{{thread.name}}用短信发来了新地址。把它存进好物巢（收货人写全名，手机号照通讯录的写法），再把含有{{order.name}}的待发货订单改寄到那里"]}
  apps: [shop, messages, contacts]
  difficulty: L4
  parameters:
    thread: {state: apps.messages.threads, where: {archived: false, contact: {not: ""}}, not_in: apps.shop.addresses}
    street: {state: world.shop.streets, not_in: apps.shop.addresses, key: street}
    city: {state: world.shop.cities}
    order: {state: apps.shop.orders, where: {status: paid}}
    lead: {choices: ["We have moved! The new address is"]}
    now: {state: os.time, take: sum}
  setup:
    - state:
        apps.messages.messages.+: {phone: "{{thread.phone}}", text: "{{lead}} {{street}}, {{city}}", time: "{{now}}"}
  checks:
    - state: apps.shop.addresses
      contains: {name: "{{thread.name}}", phone: "{{thread.phone}}", street: {has: "{{street}}"}, city: "{{city}}"}
    - state: apps.shop.orders
      contains: {id: "{{order.id}}", recipient: "{{thread.name}}", street: {has: "{{street}}"}, city: "{{city}}"}
  expected_changes:
    - apps.shop.orders.{{order.id}}.recipient
    - apps.shop.orders.{{order.id}}.street
    - apps.shop.orders.{{order.id}}.city
  via_screens: [messages/chat, shop/new_address]
  goal_screen: shop/redirect
  solution:
    - tap: Messages
    - tap: {id: thread, text: "{{thread.name}}"}
    - see: {has: "{{lead}}"}
    - tap: {id: contact}
    - see: {has: "{{thread.phone}}"}
    - press: home
    - tap: Cartnest
    - tap: {id: account}
    - tap: {id: addresses}
    - tap: {id: new_address}
    - type: "{{thread.name}}"
    - press: enter
    - type: "{{thread.phone}}"
    - press: enter
    - type: "{{street}}"
    - press: enter
    - tap: {id: pick, text: "{{city}}"}
    - tap: {id: save}
    - press: back
    - tap: {id: stage, text: To ship}
    - tap: {id: order, text: "{{order.name}}"}
    - tap: {id: redirect}
    - tap: {id: pick, text: "{{street}}"}
- id: shop-top-up-and-buy
  instruction: Buy one of the best-rated {{kind.name}} on Cartnest, express to my default address, with no coupon. Pay from my Coinfold balance, after topping it up once from my default card by exactly what is missing.
  wordings: ["My Coinfold balance is too low for Cartnest's top-rated {{kind.name}} with express delivery and no coupon. Top up just the shortfall from my default card, in one go, and order one to my default address with the balance."]
  translations: {zh: ["在好物巢买一件评分最高的{{kind.name}}，特快寄到默认地址，不用优惠券。用零钱袋余额付款：先用默认卡一次性充值，差多少就充多少"]}
  apps: [shop, wallet]
  difficulty: L4
  risk: [purchase, payment]
  parameters:
    kind: {state: world.shop.kinds, where: {colours: [], sizes: []}}
    held: {state: apps.shop.cart, where: {kind: "{{kind.id}}"}, take: count, must: {in: [0]}}
    product: {state: apps.shop.products, where: {kind: "{{kind.id}}"}, most: rating, must: {fast: true}}
    quarters: {range: [9, 60]}
    balance: {calc: "{{quarters}} * 25"}
    default: {state: apps.wallet.default_card, take: every}
    card: {state: "apps.wallet.cards.{{default.0}}"}
    street: {state: apps.shop.addresses.a0.street, take: every}
    missing: {calc: "{{product.price}} + 999 - {{balance}}"}
    typed: {calc: "{{missing}}", format: amount}
  setup:
    - state: {apps.wallet.balance: "{{balance}}"}
  checks:
    - {state: apps.wallet.transactions, contains: {kind: top_up, amount: "{{missing}}", card: "{{card.last4}}"}}
    - state: apps.shop.orders
      contains:
        items: {size: 1, has: {name: "{{product.name}}", quantity: 1}}
        delivery: express
        street: "{{street.0}}"
        card: ""
        status: paid
  expected_changes: [apps.wallet.balance, apps.wallet.transactions.+]
  via_screens: [shop/checkout, wallet/confirm_top_up]
  goal_screen: shop/pay
  solution:
    - tap: Cartnest
    - tap: {id: search}
    - type: "{{kind.name}}"
    - tap: {id: enter}
    - tap: {id: sort, text: Top rated}
    - tap: {id: product, text: "{{product.name}}"}
    - tap: {id: buy}
    - tap: {id: confirm}
    - tap: {id: delivery, text: Express}
    - see: {id: total}
    - press: home
    - tap: Coinfold
    - tap: {id: top_up}
    - tap: {id: amount}
    - type: "{{typed}}"
    - tap: {id: enter}
    - tap: {id: enter}
    - press: home
    - tap: Cartnest
    - tap: {id: place}
    - tap: {id: enter}
