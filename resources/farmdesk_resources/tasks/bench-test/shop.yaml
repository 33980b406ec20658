- id: shop-drop-dearest-wish
  instruction: Take the most expensive product off my Cartnest wishlist
  wordings: ["On my Cartnest wishlist, remove whatever has the highest price now"]
  translations: {zh: ["把好物巢收藏夹里现价最贵的商品取消收藏"]}
  apps: [shop]
  parameters:
    wished: {state: apps.shop.wishlist, take: every}
    product: {state: apps.shop.products, where: {id: {in: "{{wished}}"}}, most: price}
  checks:
    - {state: apps.shop.wishlist, lacks: "{{product.id}}"}
  goal_screen: shop/wishlist
  solution:
    - tap: Cartnest
    - tap: {id: wishlist}
    - tap: {id: unwish, text: "{{product.name}}"}
- id: shop-cart-subtotal
  instruction: What would the subtotal be for everything in my Cartnest cart except the {{line.name}}? Leave all of it in the cart.
  wordings: ["Without removing or buying anything, tell me what the goods in my Cartnest cart add up to if I skip the {{line.name}}"]
  translations: {zh: ["好物巢购物车里除了{{line.name}}，其余商品的金额合计是多少？不要删除或购买任何商品"]}
  apps: [shop]
  parameters:
    line: {state: apps.shop.cart}
    rest: {state: apps.shop.cart, where: {id: {not: "{{line.id}}"}}, take: every, must: {size: 3}}
    total:
      calc: "{{rest.0.price}} * {{rest.0.quantity}} + {{rest.1.price}} * {{rest.1.quantity}} + {{rest.2.price}} * {{rest.2.quantity}}"
      format: amount
  checks:
    - {answer: "{{total}}", label: Subtotal, type: number}
  goal_screen: shop/cart
  solution:
    - tap: Cartnest
    - tap: {id: cart}
    - tap: {id: select_all}
    - tap: {id: select, text: "{{line.name}}"}
    - see: {id: total}
- id: shop-confirm-parcel
  instruction: The parcel with the tracking number {{order.tracking}} has come. Mark its order as received in Cartnest.
  wordings: ["In Cartnest, confirm receipt of the shipped order whose tracking number is {{order.tracking}}"]
  translations: {zh: ["快递单号为 {{order.tracking}} 的包裹到了，在好物巢里给对应的订单确认收货"]}
  apps: [shop]
  difficulty: L2
  parameters:
    order: {state: apps.shop.orders, where: {status: shipped}}
  checks:
    - {state: "apps.shop.orders.{{order.id}}.status", equals: delivered}
  expected_changes: ["apps.shop.orders.{{order.id}}.arrives_at"]
  via_screens: [shop/tracking]
  goal_screen: shop/receive
  solution:
    - tap: Cartnest
    - tap: {id: account}
    - tap: {id: stage, text: Shipped}
    - tap: {id: order, text: "{{order.name}}"}
    - tap: {id: tracking, role: button}
    - see: {id: code, detail: "{{order.tracking}}"}
    - press: back
    - tap: {id: receive}
    - tap: {id: enter}
- id: shop-correct-address
  instruction: In Cartnest, change the phone number on my saved address at {{address.street}} to "{{phone}}", and make that address the default
  wordings: ['Make {{address.street}} my default Cartnest address, and correct its phone number to "{{phone}}"']
  translations: {zh: ["在好物巢里把收货地址“{{address.street}}”的手机号改成“{{phone}}”，并设为默认地址"]}
  apps: [shop]
  difficulty: L2
  parameters:
    address: {state: apps.shop.addresses, key: street, where: {id: {not: a0}}}
    phone: {choices: [646-555-0121, 720-555-0139, 971-555-0152, 857-555-0167, 628-555-0174, 469-555-0186, 531-555-0193]}
  checks:
    - {state: "apps.shop.addresses.{{address.id}}.phone", equals: "{{phone}}"}
    - {state: apps.shop.default_address, equals: "{{address.id}}"}
  goal_screen: shop/address
  solution:
    - tap: Cartnest
    - tap: {id: account}
    - tap: {id: addresses}
    - tap: {id: address, text: "{{address.street}}"}
    - tap: {id: default}
    - tap: {id: phone}
    - tap: {detail: Clear text}
    - type: "{{phone}}"
    - tap: {id: save}
- id: shop-dearest-within-budget
  instruction: List the three most expensive products in Cartnest's {{category.name}} category that cost ${{dollars}} or less, dearest first
  wordings: ["With ${{dollars}} to spend on one thing from {{category.name}} on Cartnest, what are the three priciest I could get, by listed price? Start with the priciest."]
  translations: {zh: ["好物巢“{{category.name}}”分类里，标价不超过{{dollars}}元的商品中最贵的三件是什么？从贵到便宜列出"]}
  apps: [shop]
  difficulty: L2
  parameters:
    category: {state: world.shop.categories}
    dollars: {choices: [30, 40, 45, 50, 60, 70, 80, 100]}
    cents: {calc: "{{dollars}} * 100"}
    beyond: {state: apps.shop.products, where: {category: "{{category.id}}", price: {above: "{{cents}}"}}, take: count, must: {above: 0}}
    first: {state: apps.shop.products, where: {category: "{{category.id}}", price: {at_most: "{{cents}}"}}, most: price}
    names:
      state: apps.shop.products
      where: {category: "{{category.id}}", price: {at_most: "{{cents}}"}}
      most: price
      rank: 3
      field: name
      take: every
  checks:
    - {answer: "{{names}}", label: Product names, repeat: sequence}
  goal_screen: shop/results
  solution:
    - tap: Cartnest
    - tap: {id: category, text: "{{category.name}}"}
    - tap: {id: sort, text: Priciest}
    - tap: {id: filters}
    - tap: {id: most}
    - type: "{{dollars}}"
    - tap: {id: enter}
    - see: {id: product, text: "{{first.name}}"}
    - see: {id: product, text: "{{names.2}}"}
- id: shop-park-cart
  instruction: Keep only the item with the lowest unit price in my Cartnest cart, and move the others to my wishlist. How many products are on the wishlist then?
  wordings: ["Move everything in my Cartnest cart to the wishlist, except the one that is cheapest per unit, and tell me how many products the wishlist has afterwards"]
  translations: {zh: ["好物巢购物车里只留单价最低的那件，其余移入收藏夹。之后收藏夹里一共有几件商品？"]}
  apps: [shop]
  difficulty: L2
  parameters:
    kept: {state: apps.shop.cart, least: price}
    moved: {state: apps.shop.cart, where: {id: {not: "{{kept.id}}"}}, take: every}
    moving: {state: apps.shop.cart, where: {id: {not: "{{kept.id}}"}}, take: count}
    wished: {state: apps.shop.wishlist, take: count}
    count: {calc: "{{wished}} + {{moving}}"}
  checks:
    - {state: apps.shop.wishlist, contains: "{{moved.product}}", for_each: moved}
    - {state: apps.shop.cart, lacks: {id: "{{moved.id}}"}, for_each: moved}
    - {answer: "{{count}}", label: Products on the wishlist, type: number}
  goal_screen: shop/cart
  solution:
    - tap: Cartnest
    - tap: {id: cart}
    - tap: {id: select_all}
    - tap: {id: select, text: "{{kept.name}}"}
    - tap: {id: keep}
    - tap: {id: account}
    - see: {id: wishlist}
- id: shop-return-on-complaint
  instruction: "{{thread.name}} wrote in Messages about a problem with something I ordered on Cartnest. Return that order, with the reason that fits what they said."
  wordings: ["Read {{thread.name}}'s complaint in Messages, then return the Cartnest order it is about and pick the matching reason"]
  translations: {zh: ["{{thread.name}}发短信说我在好物巢买的一件东西有问题。给那笔订单申请退货，按对方说的情况选择原因"]}
  apps: [shop, messages]
  difficulty: L3
  parameters:
    thread: {state: apps.messages.threads, where: {archived: false, contact: {not: ""}}}
    order: {state: apps.shop.orders, where: {id: {in: [o4, o5, o6]}}}
    complaint:
      key: code
      choices:
        - {code: damaged, name: Arrived damaged, says: it was already broken when I opened the box}
        - {code: wrong, name: Wrong item sent, says: "the box held somebody else's order, a garden hose"}
        - {code: unwanted, name: No longer needed, says: "nothing wrong with it, but I have no use for it any more"}
    now: {state: os.time, take: sum}
  setup:
    - state:
        apps.messages.messages.+: {phone: "{{thread.phone}}", text: "{{order.name}}: {{complaint.says}}", time: "{{now}}"}
  checks:
    - {state: "apps.shop.orders.{{order.id}}.status", equals: returned}
    - {state: "apps.shop.orders.{{order.id}}.reason", equals: "{{complaint.code}}"}
  expected_changes: ["apps.shop.orders.{{order.id}}.closed_at", apps.wallet.balance, apps.wallet.transactions.+]
  via_screens: [messages/chat]
  goal_screen: shop/return
  solution:
    - tap: Messages
    - tap: {id: thread, text: "{{thread.name}}"}
    - see: {has: "{{complaint.says}}"}
    - press: home
    - tap: Cartnest
    - tap: {id: account}
    - tap: {id: stage, text: Received}
    - tap: {id: order, text: "{{order.name}}"}
    - tap: {id: return}
    - tap: {id: reason, text: "{{complaint.name}}"}
    - tap: {id: confirm}
- id: shop-reorder-from-email
  instruction: '{{person.name}}''s email "{{subject}}" in Postbird names one of my Cartnest orders. Put the same things in my cart again, without checking out.'
  wordings: ['Find the order number in the Postbird email "{{subject}}" from {{person.name}}, and add everything in that Cartnest order to my cart, as it was ordered. Don''t pay yet.']
  translations: {zh: ["{{mail}}里{{person.name}}的邮件“{{subject}}”提到了我在好物巢的一笔订单。把那笔订单的商品照原样再加入购物车，先不要结算"]}
  apps: [shop, mail]
  difficulty: L3
  parameters:
    person: {state: apps.contacts.people, where: {email: {not: ""}}}
    order: {state: apps.shop.orders, where: {status: delivered}}
    lines: {calc: "{{order.items}}"}
    subject: {choices: ["Same again, please"]}
    lead: {choices: ["Could you get me exactly what you ordered last time? The order number on the box is"]}
    mail: {choices: [Postbird]}
    now: {state: os.time, take: sum}
  setup:
    - state:
        apps.mail.mails.+:
          sender: "{{person.name}}"
          address: "{{person.email}}"
          subject: "{{subject}}"
          body: "{{lead}} {{order.number}}"
          time: "{{now}}"
  checks:
    - state: apps.shop.cart
      contains: {name: "{{lines.name}}", colour: "{{lines.colour}}", size: "{{lines.size}}", quantity: "{{lines.quantity}}"}
      for_each: lines
  via_screens: [mail/message]
  goal_screen: shop/order
  solution:
    - tap: Postbird
    - tap: {id: mail, has: "{{subject}}"}
    - see: {has: "{{lead}}"}
    - press: home
    - tap: Cartnest
    - tap: {id: account}
    - tap: {id: orders}
    - tap: {id: query}
    - type: "{{order.number}}"
    - tap: {id: order, text: "{{order.name}}"}
    - tap: {id: again}
- id: shop-order-friends-list
  instruction: '{{friend.name}} asked me on Chatwick for two things. Buy one of each in a single Cartnest order with nothing else in it: locker pickup, no coupon, paid with my {{card.name}} card, and the courier note "{{note}}".'
  wordings: ['On Cartnest, place one order for just the two products that {{friend.name}} listed on Chatwick, one of each. Choose locker pickup, pay by {{card.name}} without a coupon, and leave the courier the note "{{note}}".']
  translations: {zh: ["{{friend.name}}在{{chat}}上托我买两样东西。在好物巢下一笔只含这两样的订单，各一件：快递柜自提，不用优惠券，用{{card.name}}支付，给快递员留言“{{note}}”"]}
  apps: [shop, chat]
  difficulty: L4
  risk: [purchase]
  parameters:
    friend: {state: apps.chat.chats, unique: true, where: {kind: friend, nickname: "", blocked: false, archived: false}}
    one: {state: apps.shop.products, where: {kind: {in: [blender, fan, flashlight]}}, not_in: apps.shop.cart}
    other: {state: apps.shop.products, where: {kind: {in: [puzzle, robot]}}, not_in: apps.shop.cart}
    card: {state: apps.wallet.cards, where: {frozen: false}}
    note: {choices: [Use a low locker, Text me the code, Handle with care, Keep it dry, No calls please]}
    lead: {choices: ["Could you order these from Cartnest for me?"]}
    chat: {choices: [Chatwick]}
    now: {state: os.time, take: sum}
  setup:
    - state:
        apps.chat.messages.+:
          chat: "{{friend.id}}"
          to: "{{friend.name}}"
          sender: "{{friend.name}}"
          text: "{{lead}} {{one.name}} + {{other.name}}"
          time: "{{now}}"
  checks:
    - state: apps.shop.orders
      contains:
        items: {size: 2, has: {name: "{{one.name}}", quantity: 1}, not: {not: {has: {name: "{{other.name}}", quantity: 1}}}}
        delivery: pickup
        card: "{{card.last4}}"
        note: "{{note}}"
        status: paid
  expected_changes: [apps.wallet.transactions.+]
  via_screens: [chat/chat, shop/cart]
  goal_screen: shop/pay
  solution:
    - tap: Chatwick
    - tap: {id: chat, text: "{{friend.name}}"}
    - see: {has: "{{lead}}"}
    - press: home
    - tap: Cartnest
    - tap: {id: search}
    - type: "{{one.name}}"
    - tap: {id: product, text: "{{one.name}}"}
    - tap: {id: add}
    - tap: {id: confirm}
    - press: back
    - tap: {detail: Clear text}
    - tap: {id: query}
    - type: "{{other.name}}"
    - tap: {id: product, text: "{{other.name}}"}
    - tap: {id: add}
    - tap: {id: confirm}
    - tap: {id: cart}
    - tap: {id: checkout}
    - tap: {id: delivery, text: Locker pickup}
    - tap: {id: payment}
    - tap: {id: pick, has: "({{card.last4}})"}
    - tap: {id: note}
    - type: "{{note}}"
    - tap: {id: place}
    - tap: {id: enter}

- id: shop-pass-on-notified-parcel
  instruction: Cartnest sent a notification that a parcel is held at the depot. Send that parcel's tracking number to {{friend.name}} on Chatwick
  wordings: ["{{friend.name}} will fetch the Cartnest parcel that my notifications say is held at the depot. Give them its tracking number on Chatwick"]
  translations: {zh: ["好物巢发来通知，说有个包裹滞留在网点。把它的快递单号用叽喳发给{{friend.name}}"]}
  apps: [shop, chat]
  difficulty: L3
  parameters:
    order: {state: apps.shop.orders, where: {status: shipped}}
    friend: {state: apps.chat.chats, unique: true, where: {kind: friend, nickname: "", archived: false, id: {in: [f0, f1, f2, f3, f4, f5, f6, f7, f8, f9]}}}
    title: {choices: [Parcel held at the depot]}
    text: {choices: [Tap to see the order]}
  setup:
    - state:
        os.notifications.+: {app: shop, screen: order, subject: "{{order.id}}", title: "{{title}}", text: "{{text}}"}
  checks:
    - {state: apps.chat.messages, contains: {chat: "{{friend.id}}", sender: "", text: {has: "{{order.tracking}}"}}}
  via_screens: [shop/order]
  goal_screen: chat/chat
  solution:
    - press: shade
    - tap: {id: notification, text: "{{title}}"}
    - tap: {id: tracking, role: button}
    - tap: {id: copy}
    - press: home
    - tap: Chatwick
    - tap: {id: chat, text: "{{friend.name}}"}
    - tap: {id: message}
    - tap: {id: paste}
    - tap: {id: send}
