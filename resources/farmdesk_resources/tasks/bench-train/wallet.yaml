- id: wallet-freeze-card
  instruction: I can't find my card ending in {{card.last4}}. Freeze it in Coinfold.
  wordings: ["In Coinfold, freeze the card whose last four digits are {{card.last4}}"]
  translations: {zh: ["我尾号{{card.last4}}的卡找不到了，在零钱袋里把它冻结"]}
  apps: [wallet]
  parameters:
    card: {state: apps.wallet.cards, where: {frozen: false}}
  checks:
    - {state: "apps.wallet.cards.{{card.id}}.frozen", equals: true}
  goal_screen: wallet/card
  solution:
    - tap: Coinfold
    - tap: {id: cards}
    - tap: {id: card, text: "{{card.name}}"}
    - tap: {id: freeze}
- id: wallet-bill-due-date
  instruction: When is my {{bill.name}} bill due? It's in Coinfold.
  wordings: ["Look in Coinfold for the due date of the bill from {{bill.name}}"]
  translations: {zh: ["零钱袋里{{bill.name}}的账单哪天到期？"]}
  apps: [wallet]
  parameters:
    bill: {state: apps.wallet.bills, where: {paid: false}}
    due: {calc: "{{bill.due_at}}", format: iso_date}
  checks:
    - {answer: "{{due}}", label: Due date, type: date}
  goal_screen: wallet/bills
  solution:
    - tap: Coinfold
    - tap: {id: bills}
    - see: {id: bill, text: "{{bill.name}}"}
- id: wallet-cancel-request
  instruction: "{{request.name}} paid me back in cash, so cancel the request I sent them in Coinfold"
  wordings: ["In Coinfold, withdraw my pending request for money from {{request.name}}"]
  translations: {zh: ["{{request.name}}已经用现金还我了，把我在零钱袋里发给对方的收款取消掉"]}
  apps: [wallet]
  difficulty: L2
  parameters:
    request: {state: apps.wallet.requests, where: {incoming: false, status: pending}}
  checks:
    - {state: "apps.wallet.requests.{{request.id}}.status", equals: cancelled}
  goal_screen: wallet/close_request
  solution:
    - tap: Coinfold
    - tap: {id: requests}
    - tap: {id: side, text: Sent by me}
    - tap: {id: request, text: "{{request.name}}"}
    - tap: {id: cancel}
    - tap: {id: enter}
- id: wallet-category-spending
  instruction: According to Coinfold, how much did I spend on {{category.name}} in {{month.name}}?
  wordings: ["What is my {{month.name}} total for the {{category.name}} category in Coinfold?"]
  translations: {zh: ["零钱袋里，我{{month.name}}在“{{category.name}}”分类上一共花了多少钱？"]}
  apps: [wallet]
  parameters:
    item: {state: apps.wallet.transactions, where: {category: {in: [groceries, dining, transport, leisure, health]}}}
    month: {state: "world.wallet.months.{{item.month}}"}
    category: {state: "world.wallet.categories.{{item.category}}"}
    total:
      state: apps.wallet.transactions
      where: {category: "{{item.category}}", month: "{{item.month}}"}
      field: amount
      take: sum
      format: amount
  checks:
    - {answer: "{{total}}", label: Total spent, type: number}
  goal_screen: wallet/insights
  solution:
    - tap: Coinfold
    - tap: {id: insights}
    - tap: {id: bar, text: "{{month.name}}"}
    - see: {id: category, text: "{{category.name}}", has: "{{total}}"}
- id: wallet-largest-payment-time
  instruction: Find my largest payment to {{merchant.name}} in Coinfold. On what date, and at what time, did I make it?
  wordings: ["In Coinfold, when did I spend the most in one go at {{merchant.name}}? Give the date and the time."]
  translations: {zh: ["在零钱袋里找到我在{{merchant.name}}金额最大的一笔消费，是哪天几点付的？"]}
  apps: [wallet]
  parameters:
    merchant: {state: world.wallet.merchants}
    visits: {state: apps.wallet.transactions, where: {name: "{{merchant.name}}"}, take: count, must: {above: 1}}
    item: {state: apps.wallet.transactions, where: {name: "{{merchant.name}}"}, most: amount}
    price: {calc: "{{item.amount}}", format: money}
    date: {calc: "{{item.time}}", format: iso_date}
    time: {calc: "{{item.time}}", format: time}
  checks:
    - {answer: "{{date}}", label: Date, type: date}
    - {answer: "{{time}}", label: Time, type: time}
  goal_screen: wallet/transaction
  solution:
    - tap: Coinfold
    - tap: {id: search}
    - type: "{{merchant.name}}"
    - tap: {id: transaction, has: "{{price}}"}
    - see: {id: time, detail: "{{time}}"}
- id: wallet-send-with-note
  instruction: Send {{person.name}} ${{dollars}} from my Coinfold balance, with the note "{{note}}"
  wordings: ['Use my Coinfold balance to transfer ${{dollars}} to {{person.name}}. The note should say "{{note}}".']
  translations: {zh: ["用零钱袋余额给{{person.name}}转{{dollars}}元，备注“{{note}}”"]}
  apps: [wallet]
  difficulty: L2
  risk: [payment]
  parameters:
    person: {state: apps.contacts.people}
    note: {state: world.wallet.notes, not_in: apps.wallet.transactions, key: note}
    dollars: {range: [11, 99]}
    tens: {calc: "{{dollars}} // 10"}
    ones: {calc: "{{dollars}} % 10"}
    cents: {calc: "{{dollars}} * 100"}
  checks:
    - state: apps.wallet.transactions
      contains: {kind: sent, name: "{{person.name}}", amount: "{{cents}}", note: "{{note}}", card: ""}
  expected_changes: [apps.wallet.balance]
  goal_screen: wallet/review
  solution:
    - tap: Coinfold
    - tap: {id: send}
    - tap: {id: person, text: "{{person.name}}"}
    - tap: {id: key, text: "{{tens}}"}
    - tap: {id: key, text: "{{ones}}"}
    - tap: {id: note}
    - type: "{{note}}"
    - tap: {id: enter}
    - tap: {id: confirm}
- id: wallet-top-up
  instruction: Top up my Coinfold balance by ${{dollars}} from my {{card.name}} card
  wordings: ["Add ${{dollars}} to Coinfold, taking it from the card called {{card.name}}"]
  translations: {zh: ["用{{card.name}}给零钱袋余额充值{{dollars}}元"]}
  apps: [wallet]
  difficulty: L2
  risk: [payment]
  parameters:
    default: {state: apps.wallet.default_card, take: every}
    card: {state: apps.wallet.cards, where: {frozen: false, id: {not: "{{default.0}}"}}}
    dollars: {choices: [15, 25, 35, 40, 60, 75, 80, 120, 135, 160, 180, 240]}
    cents: {calc: "{{dollars}} * 100"}
  checks:
    - {state: apps.wallet.transactions, contains: {kind: top_up, amount: "{{cents}}", card: "{{card.last4}}"}}
  expected_changes: [apps.wallet.balance]
  goal_screen: wallet/confirm_top_up
  solution:
    - tap: Coinfold
    - tap: {id: top_up}
    - tap: {id: card, has: "{{card.last4}}"}
    - tap: {id: amount}
    - type: "{{dollars}}"
    - tap: {id: enter}
    - tap: {id: enter}
- id: wallet-file-payment
  instruction: In Coinfold, move my payment to {{item.name}} into the {{category.name}} category, and give it the note "{{note}}"
  wordings: ['My {{item.name}} payment in Coinfold is filed wrongly. Put it under {{category.name}}, and add the note "{{note}}".']
  translations: {zh: ["在零钱袋里把我在{{item.name}}的那笔消费改到“{{category.name}}”分类，并备注“{{note}}”"]}
  apps: [wallet]
  difficulty: L2
  parameters:
    item: {state: apps.wallet.transactions, unique: true, where: {kind: payment}}
    category: {state: world.wallet.categories, where: {id: {in: [leisure, travel, shopping], not: "{{item.category}}"}}}
    note: {state: world.wallet.notes}
  checks:
    - {state: "apps.wallet.transactions.{{item.id}}.category", equals: "{{category.id}}"}
    - {state: "apps.wallet.transactions.{{item.id}}.note", equals: "{{note}}"}
  goal_screen: wallet/transaction
  solution:
    - tap: Coinfold
    - tap: {id: search}
    - type: "{{item.name}}"
    - tap: {id: transaction, text: "{{item.name}}"}
    - tap: {id: category}
    - tap: {id: pick, text: "{{category.name}}"}
    - tap: {id: note}
    - type: "{{note}}"
    - tap: {id: enter}
- id: wallet-close-smallest-pot
  instruction: Close the Coinfold pot that has the least money in it, and tell me what my balance is afterwards
  wordings: ["In Coinfold, close the pot where I've saved the least. What does that bring my balance to?"]
  translations: {zh: ["关闭零钱袋里存钱最少的那个攒钱罐，然后告诉我余额变成了多少"]}
  apps: [wallet]
  difficulty: L2
  risk: [deletion]
  parameters:
    pot: {state: apps.wallet.pots, least: saved}
    before: {state: apps.wallet.balance, take: sum}
    cents: {calc: "{{before}} + {{pot.saved}}"}
    after: {calc: "{{cents}}", format: amount}
  checks:
    - {state: apps.wallet.pots, lacks: {id: "{{pot.id}}"}}
    - {answer: "{{after}}", label: Balance, type: number}
  expected_changes: [apps.wallet.balance, apps.wallet.transactions.+]
  goal_screen: wallet/close_pot
  solution:
    - tap: Coinfold
    - tap: {id: pots}
    - tap: {id: pot, text: "{{pot.name}}"}
    - tap: {id: close_pot}
    - tap: {id: enter}
    - press: back
    - see: {id: balance}
- id: wallet-refund-delay
  instruction: Coinfold shows a payment and a refund for order {{order.number}}. How long after the payment did the refund come?
  wordings: ["In Coinfold, how much time passed between paying for order {{order.number}} and getting the money back?"]
  translations: {zh: ["零钱袋里订单 {{order.number}} 有一笔付款和一笔退款，退款比付款晚了多久？"]}
  apps: [wallet]
  difficulty: L2
  parameters:
    order: {state: apps.shop.orders, where: {status: cancelled}}
    delay: {calc: "({{order.closed_at}} - {{order.time}}) // 60", format: span}
    total: {calc: "{{order.total}}", format: money}
  checks:
    - {answer: "{{delay}}", label: Time until the refund, type: duration}
  goal_screen: wallet/transaction
  solution:
    - tap: Coinfold
    - tap: {id: search}
    - type: "{{order.number}}"
    - tap: {id: transaction, has: "+{{total}}"}
    - see: {id: time}
    - press: back
    - tap: {id: transaction, has: "-{{total}}"}
    - see: {id: time}
- id: wallet-start-pot
  instruction: Create a Coinfold pot called "{{pot.name}}" with a goal of ${{goal}}, and put the first ${{dollars}} in it
  wordings: ['I want to save ${{goal}}. In Coinfold, start a pot named "{{pot.name}}" with that goal and add ${{dollars}} to it.']
  translations: {zh: ["在零钱袋里新建一个叫“{{pot.name}}”的攒钱罐，目标{{goal}}元，并先存入{{dollars}}元"]}
  apps: [wallet]
  difficulty: L3
  parameters:
    pot: {state: world.wallet.pots, not_in: apps.wallet.pots}
    goal: {choices: [300, 450, 600, 750, 800, 900, 1200, 1500, 2000]}
    dollars: {range: [15, 120]}
    goal_cents: {calc: "{{goal}} * 100"}
    cents: {calc: "{{dollars}} * 100"}
  checks:
    - {state: apps.wallet.pots, contains: {name: "{{pot.name}}", goal: "{{goal_cents}}"}}
    - {state: apps.wallet.pots, contains: {name: "{{pot.name}}", goal: "{{goal_cents}}", saved: "{{cents}}"}}
  expected_changes: [apps.wallet.balance, apps.wallet.transactions.+]
  goal_screen: wallet/pot_in
  solution:
    - tap: Coinfold
    - tap: {id: pots}
    - tap: {id: new_pot}
    - type: "{{pot.name}}"
    - tap: {id: goal}
    - type: "{{goal}}"
    - tap: {id: enter}
    - tap: {id: pot_in}
    - type: "{{dollars}}"
    - tap: {id: enter}
- id: wallet-add-card
  instruction: 'Add a card named "{{name}}" to Coinfold: number 9900 0000 {{middle}} {{digits}}, expiry {{expiry}}, security code {{code}}'
  wordings: ['Link my new card in Coinfold and call it "{{name}}". It is 9900 0000 {{middle}} {{digits}}, valid to {{expiry}}, with the code {{code}}.']
  translations: {zh: ["在零钱袋里添加一张名为“{{name}}”的银行卡：卡号 9900 0000 {{middle}} {{digits}}，有效期 {{expiry}}，安全码 {{code}}"]}
  apps: [wallet]
  difficulty: L3
  risk: [credentials]
  parameters:
    name: {state: world.wallet.card_names, not_in: apps.wallet.cards}
    middle: {range: [1000, 1200]}
    digits: {range: [9001, 9200]}
    expiry: {choices: [03/29, 05/30, 08/29, 09/31, 11/28, 12/30]}
    code: {range: [101, 300], format: text}
  checks:
    - state: apps.wallet.cards
      contains: {name: "{{name}}", number: "99000000{{middle}}{{digits}}", expiry: "{{expiry}}", code: "{{code}}"}
  goal_screen: wallet/add_card
  solution:
    - tap: Coinfold
    - tap: {id: cards}
    - tap: {id: add_card}
    - type: "{{name}}"
    - press: enter
    - type: "99000000{{middle}}{{digits}}"
    - press: enter
    - type: "{{expiry}}"
    - press: enter
    - type: "{{code}}"
    - tap: {id: enter}
- id: wallet-pay-texted-share
  instruction: "{{thread.name}} told me in Messages what my share comes to. Send them exactly that with Coinfold."
  wordings: ["Check Messages for how much I owe {{thread.name}}, and transfer it in Coinfold"]
  translations: {zh: ["{{thread.name}}发短信告诉了我该分摊多少钱，用零钱袋如数转给对方"]}
  apps: [wallet, messages]
  difficulty: L3
  risk: [payment]
  parameters:
    thread: {state: apps.messages.threads, where: {archived: false, contact: {not: ""}}, not_in: apps.wallet.requests}
    now: {state: os.time, take: sum}
    lead: {choices: ["I added up last night. Your share is", "Got the receipt at last. You owe me"]}
    dollars: {range: [11, 99]}
    dimes: {choices: [1, 2, 3, 4, 6, 7, 8, 9]}
    tens: {calc: "{{dollars}} // 10"}
    ones: {calc: "{{dollars}} % 10"}
    cents: {calc: "{{dollars}} * 100 + {{dimes}} * 10"}
    shown: {calc: "{{cents}}", format: money}
  setup:
    - state:
        apps.messages.messages.+: {phone: "{{thread.phone}}", text: "{{lead}} {{shown}}", time: "{{now}}"}
  checks:
    - {state: apps.wallet.transactions, contains: {kind: sent, name: "{{thread.name}}", amount: "{{cents}}"}}
  expected_changes: [apps.wallet.balance]
  via_screens: [messages/chat]
  goal_screen: wallet/review
  solution:
    - tap: Messages
    - tap: {id: thread, text: "{{thread.name}}"}
    - see: {has: "{{shown}}"}
    - press: home
    - tap: Coinfold
    - tap: {id: send}
    - tap: {id: person, text: "{{thread.name}}"}
    - tap: {id: key, text: "{{tens}}"}
    - tap: {id: key, text: "{{ones}}"}
    - tap: {id: key, text: "."}
    - tap: {id: key, text: "{{dimes}}"}
    - tap: {id: enter}
    - tap: {id: confirm}
- id: wallet-text-reference
  instruction: "{{thread.name}} can't find the last transfer I sent them in Coinfold. Text them its reference in Messages, and nothing else."
  wordings: ["Look up my most recent Coinfold transfer to {{thread.name}}, and send them just its reference in Messages"]
  translations: {zh: ["{{thread.name}}查不到我最近一次用零钱袋转过去的钱。把那笔的交易单号用短信发给对方，只发单号"]}
  apps: [wallet, messages]
  difficulty: L3
  parameters:
    thread: {state: apps.messages.threads, where: {archived: false, contact: {not: ""}}}
    item: {state: apps.wallet.transactions, where: {kind: sent, name: "{{thread.name}}"}, most: time}
  checks:
    - {state: apps.messages.messages, contains: {phone: "{{thread.phone}}", sent: true, text: "{{item.reference}}"}}
  via_screens: [wallet/transaction]
  goal_screen: messages/chat
  solution:
    - tap: Coinfold
    - tap: {id: search}
    - type: "{{thread.name}}"
    - tap: {id: transaction, has: "{{item.note}}"}
    - tap: {id: copy}
    - press: home
    - tap: Messages
    - tap: {id: thread, text: "{{thread.name}}"}
    - long_press: {id: message, role: field}
    - tap: {id: send}
- id: wallet-request-from-colleague
  instruction: Find out in Contacts who works at {{person.company}}, and request ${{dollars}} from them in Coinfold
  wordings: ["In Coinfold, ask for ${{dollars}} from the person whose company in Contacts is {{person.company}}"]
  translations: {zh: ["在通讯录里查一下谁在{{person.company}}工作，然后用零钱袋向这个人收款{{dollars}}元"]}
  apps: [wallet, contacts]
  difficulty: L3
  parameters:
    person: {state: apps.contacts.people, key: company, unique: true, where: {company: {not: ""}}}
    dollars: {range: [11, 99]}
    tens: {calc: "{{dollars}} // 10"}
    ones: {calc: "{{dollars}} % 10"}
    cents: {calc: "{{dollars}} * 100"}
  checks:
    - {state: apps.wallet.requests, contains: {name: "{{person.name}}", amount: "{{cents}}", incoming: false, status: pending}}
  via_screens: [contacts/search]
  goal_screen: wallet/ask_amount
  solution:
    - tap: Contacts
    - tap: {id: search}
    - type: "{{person.company}}"
    - see: {text: "{{person.name}}"}
    - press: home
    - tap: Coinfold
    - tap: {id: ask}
    - tap: {id: person, text: "{{person.name}}"}
    - tap: {id: key, text: "{{tens}}"}
    - tap: {id: key, text: "{{ones}}"}
    - tap: {id: enter}
- id: wallet-pay-urgent-bills
  instruction: In Coinfold, pay the three unpaid bills that are due soonest. Leave the other unpaid, but turn on its autopay. How much did you pay in all?
  wordings: ["Of my unpaid Coinfold bills, the one due last should only get autopay switched on. Pay the other three now, and tell me their total."]
  translations: {zh: ["在零钱袋里缴清最早到期的三笔待缴账单；剩下那笔先不缴，但给它打开自动缴费。一共缴了多少钱？"]}
  apps: [wallet]
  difficulty: L4
  risk: [payment]
  parameters:
    bills: {state: apps.wallet.bills, where: {paid: false}, least: due_at, rank: 3, take: every}
    last: {state: apps.wallet.bills, where: {paid: false}, most: due_at}
    total: {state: apps.wallet.bills, where: {paid: false}, least: due_at, rank: 3, field: amount, take: sum, format: amount}
  checks:
    - {state: "apps.wallet.bills.{{bills.id}}.paid", equals: true, for_each: bills}
    - {state: "apps.wallet.bills.{{last.id}}.autopay", equals: true}
    - {answer: "{{total}}", label: Total paid, type: number}
  expected_changes: [apps.wallet.balance, apps.wallet.transactions.+, apps.wallet.transactions.+, apps.wallet.transactions.+]
  goal_screen: wallet/bill
  solution:
    - tap: Coinfold
    - tap: {id: bills}
    - for_each: bills
      do:
        - tap: {id: bill, text: "{{bills.name}}"}
        - tap: {id: pay}
        - tap: {id: enter}
        - press: back
    - tap: {id: bill, text: "{{last.name}}"}
    - tap: {id: autopay}

- id: wallet-pay-notified-request
  instruction: One of my notifications is a payment reminder from Coinfold. Open it and pay that request, and no other
  wordings: ["Pay just the Coinfold request that the payment reminder in my notifications leads to"]
  translations: {zh: ["通知栏里有一条零钱袋的付款提醒。点开它，只支付那一笔收款请求"]}
  apps: [wallet]
  risk: [payment]
  parameters:
    request: {state: apps.wallet.requests, where: {incoming: true, status: pending}}
    title: {choices: [Payment reminder]}
    text: {choices: [A request is waiting for you]}
  setup:
    - state:
        os.notifications.+: {app: wallet, screen: request, subject: "{{request.id}}", title: "{{title}}", text: "{{text}}"}
  checks:
    - {state: "apps.wallet.requests.{{request.id}}.status", equals: paid}
  expected_changes: [apps.wallet.balance, apps.wallet.transactions.+]
  goal_screen: wallet/pay_request
  solution:
    - press: shade
    - tap: {id: notification, text: "{{title}}"}
    - tap: {id: pay}
    - tap: {id: enter}
