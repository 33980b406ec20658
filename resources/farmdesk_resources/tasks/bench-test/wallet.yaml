- id: wallet-change-setting
  instruction: Turn off "{{setting.name}}" in Coinfold's settings
  wordings: ['In Coinfold, switch the "{{setting.name}}" setting off']
  translations: {zh: ["在零钱袋的设置里关闭“{{setting.name}}”"]}
  apps: [wallet]
  parameters:
    setting:
      choices:
        - {id: online_payments, name: Online payments}
        - {id: payment_alerts, name: Payment alerts}
        - {id: monthly_statement, name: Monthly statement}
        - {id: findable, name: Findable by phone}
  setup:
    - state: {"apps.wallet.settings.{{setting.id}}": true}
  checks:
    - {state: "apps.wallet.settings.{{setting.id}}", equals: false}
  goal_screen: wallet/settings
  solution:
    - tap: Coinfold
    - tap: {id: settings}
    - tap: {id: setting, text: "{{setting.name}}"}
- id: wallet-who-owes-me
  instruction: Who still hasn't answered a request for money that I sent in Coinfold? List everyone whose request is pending.
  wordings: ["Name each person to whom I have a pending request in Coinfold"]
  translations: {zh: ["我在零钱袋里发起的收款，还有哪些人没处理？把待处理的都列出来"]}
  apps: [wallet]
  parameters:
    names: {state: apps.wallet.requests, where: {incoming: false, status: pending}, field: name, take: every}
  checks:
    - {answer: "{{names}}", label: Full names, repeat: set}
  goal_screen: wallet/requests
  solution:
    - tap: Coinfold
    - tap: {id: requests}
    - tap: {id: side, text: Sent by me}
    - {see: {id: request, text: "{{names}}"}, for_each: names}
- id: wallet-withdraw-surplus
  instruction: In one withdrawal to my default card, bring my Coinfold balance down to exactly ${{dollars}}
  wordings: ["I only want ${{dollars}} in my Coinfold balance. Withdraw all the rest to my default card, in one go."]
  translations: {zh: ["零钱袋余额只留{{dollars}}元，其余的一次性提现到我的默认卡"]}
  apps: [wallet]
  difficulty: L2
  risk: [payment]
  parameters:
    dollars: {choices: [200, 250, 300, 400, 500, 600, 750, 800, 1000]}
    default: {state: apps.wallet.default_card, take: every}
    card: {state: "apps.wallet.cards.{{default.0}}"}
    before: {state: apps.wallet.balance, take: sum}
    cents: {calc: "{{before}} - {{dollars}} * 100"}
    typed: {calc: "{{cents}}", format: amount}
  checks:
    - {state: apps.wallet.transactions, contains: {kind: withdrawal, amount: "{{cents}}", card: "{{card.last4}}"}}
  expected_changes: [apps.wallet.balance]
  goal_screen: wallet/confirm_withdraw
  solution:
    - tap: Coinfold
    - tap: {id: withdraw}
    - see: {id: balance}
    - tap: {id: amount}
    - type: "{{typed}}"
    - tap: {id: enter}
    - tap: {id: enter}
- id: wallet-split-dinner
  instruction: I paid for three at {{item.name}}. In Coinfold, split that payment evenly by asking {{one.name}} and {{other.name}} for their shares.
  wordings: ["Split my Coinfold payment to {{item.name}} three ways, between me, {{one.name}} and {{other.name}}"]
  translations: {zh: ["我在{{item.name}}替三个人买了单。在零钱袋里把这笔消费三人平摊，向{{one.name}}和{{other.name}}发起收款"]}
  apps: [wallet]
  difficulty: L2
  parameters:
    item: {state: apps.wallet.transactions, unique: true, where: {kind: payment, category: {in: [dining, leisure]}}}
    odd: {calc: "{{item.amount}} % 3", must: {in: [0]}}
    share: {calc: "{{item.amount}} // 3"}
    one: {state: apps.contacts.people}
    other: {state: apps.contacts.people}
  checks:
    - {state: apps.wallet.requests, contains: {name: "{{one.name}}", amount: "{{share}}", incoming: false, status: pending}}
    - {state: apps.wallet.requests, contains: {name: "{{other.name}}", amount: "{{share}}", incoming: false, status: pending}}
  goal_screen: wallet/split
  solution:
    - tap: Coinfold
    - tap: {id: search}
    - type: "{{item.name}}"
    - tap: {id: transaction, text: "{{item.name}}"}
    - tap: {id: split}
    - tap: {id: person, text: "{{one.name}}"}
    - tap: {id: person, text: "{{other.name}}"}
    - tap: {id: enter}
- id: wallet-replace-default-card
  instruction: Remove my current default card from Coinfold. {{card.name}} should be the default from now on.
  wordings: ["In Coinfold, make {{card.name}} my default card, and remove the card that was the default before"]
  translations: {zh: ["把零钱袋里现在的默认卡解绑，以后默认用{{card.name}}"]}
  apps: [wallet]
  difficulty: L2
  risk: [deletion]
  parameters:
    default: {state: apps.wallet.default_card, take: every}
    old: {state: "apps.wallet.cards.{{default.0}}"}
    card: {state: apps.wallet.cards, where: {frozen: false, id: {not: "{{old.id}}"}}}
  checks:
    - {state: apps.wallet.default_card, equals: "{{card.id}}"}
    - {state: apps.wallet.cards, lacks: {id: "{{old.id}}"}}
  goal_screen: wallet/remove_card
  solution:
    - tap: Coinfold
    - tap: {id: cards}
    - tap: {id: card, text: "{{card.name}}"}
    - tap: {id: default}
    - press: back
    - tap: {id: card, text: "{{old.name}}"}
    - tap: {id: remove}
    - tap: {id: enter}
- id: wallet-email-receipt
  instruction: Share the Coinfold receipt for my payment to {{item.name}} with {{person.email}}, through Postbird
  wordings: ["For expenses, use Postbird to email {{person.email}} the receipt that Coinfold shares for my {{item.name}} payment"]
  translations: {zh: ["把零钱袋里我在{{item.name}}那笔消费的交易凭证，通过{{mail}}分享给 {{person.email}}"]}
  apps: [wallet, mail]
  difficulty: L2
  parameters:
    item: {state: apps.wallet.transactions, unique: true, where: {kind: payment}}
    person: {state: apps.contacts.people, where: {email: {not: ""}}}
    mail: {choices: [Postbird]}
  checks:
    - {state: apps.mail.mails, contains: {folder: sent, to: ["{{person.email}}"], cc: [], body: {has: "{{item.reference}}"}}}
  via_screens: [wallet/transaction]
  goal_screen: mail/shared
  solution:
    - tap: Coinfold
    - tap: {id: search}
    - type: "{{item.name}}"
    - tap: {id: transaction, text: "{{item.name}}"}
    - tap: {id: share}
    - tap: Postbird
    - type: "{{person.email}}"
    - tap: {id: send}
- id: wallet-rebalance-pots
  instruction: In Coinfold, move half of what is in my fullest pot into my {{pot.name}} pot
  wordings: ["Take half the money out of the Coinfold pot that holds the most, and add it to the {{pot.name}} pot"]
  translations: {zh: ["在零钱袋里，把存钱最多的攒钱罐里的钱取出一半，存进“{{pot.name}}”"]}
  apps: [wallet]
  difficulty: L3
  parameters:
    fullest: {state: apps.wallet.pots, most: saved}
    pot: {state: apps.wallet.pots, where: {id: {not: "{{fullest.id}}"}}}
    half: {calc: "{{fullest.saved}} // 2"}
    typed: {calc: "{{half}}", format: amount}
    raised: {calc: "{{pot.saved}} + {{half}}"}
  checks:
    - {state: "apps.wallet.pots.{{fullest.id}}.saved", equals: "{{half}}"}
    - {state: "apps.wallet.pots.{{pot.id}}.saved", equals: "{{raised}}"}
  expected_changes: [apps.wallet.transactions.+, apps.wallet.transactions.+]
  goal_screen: wallet/pot_in
  solution:
    - tap: Coinfold
    - tap: {id: pots}
    - tap: {id: pot, text: "{{fullest.name}}"}
    - tap: {id: pot_out}
    - type: "{{typed}}"
    - tap: {id: enter}
    - press: back
    - tap: {id: pot, text: "{{pot.name}}"}
    - tap: {id: pot_in}
    - type: "{{typed}}"
    - tap: {id: enter}
- id: wallet-trace-charge
  instruction: I don't recognize the Coinfold payment with the reference {{item.reference}}. Which Cartnest product was it for, and who was it addressed to?
  wordings: ["Trace Coinfold reference {{item.reference}} to its Cartnest order, and tell me the product and the recipient"]
  translations: {zh: ["零钱袋里交易单号为 {{item.reference}} 的那笔钱我没印象。它买的是好物巢的哪件商品，收货人是谁？"]}
  apps: [wallet, shop]
  difficulty: L3
  parameters:
    order: {state: apps.shop.orders, where: {items: {size: 1}}}
    item: {state: "apps.wallet.transactions.{{order.id}}-payment"}
  checks:
    - {answer: "{{order.name}}", label: Product name}
    - {answer: "{{order.recipient}}", label: Full name of the recipient}
  via_screens: [wallet/search]
  goal_screen: shop/order
  solution:
    - tap: Coinfold
    - tap: {id: search}
    - type: "{{item.reference}}"
    - see: {id: transaction, has: "{{order.number}}"}
    - press: home
    - tap: Cartnest
    - tap: {id: account}
    - tap: {id: orders}
    - tap: {id: query}
    - type: "{{order.number}}"
    - tap: {id: order, text: "{{order.name}}"}
    - see: {id: address, has: "{{order.recipient}}"}
- id: wallet-rent-over-limit
  instruction: Send {{thread.name}} the rent they named in Messages, as one Coinfold transfer. If a limit is in the way, raise it, and put it back as it was afterwards.
  wordings: ["{{thread.name}} texted me this month's rent in Messages. Pay it in a single Coinfold transfer. You may lift my limits for it, but restore them when you're done."]
  translations: {zh: ["{{thread.name}}在短信里说了这个月的房租，用零钱袋一笔转过去。如果超出限额就先调高，转完再改回原样"]}
  apps: [wallet, messages]
  difficulty: L4
  risk: [payment]
  parameters:
    thread: {state: apps.messages.threads, where: {archived: false, contact: {not: ""}}, not_in: apps.wallet.requests}
    now: {state: os.time, take: sum}
    lead: {choices: ["Your part of the rent this month is"]}
    fives: {range: [64, 178]}
    dollars: {calc: "{{fives}} * 5"}
    hundreds: {calc: "{{dollars}} // 100"}
    tens: {calc: "{{dollars}} // 10 % 10"}
    ones: {calc: "{{dollars}} % 10"}
    cents: {calc: "{{dollars}} * 100"}
    shown: {calc: "{{cents}}", format: money}
    limit: {state: apps.wallet.settings.transfer_limit, take: sum, format: amount}
  setup:
    - state:
        apps.messages.messages.+: {phone: "{{thread.phone}}", text: "{{lead}} {{shown}}", time: "{{now}}"}
  checks:
    - {state: apps.wallet.transactions, contains: {kind: sent, name: "{{thread.name}}", amount: "{{cents}}"}}
  expected_changes: [apps.wallet.balance]
  via_screens: [messages/chat, wallet/limit]
  goal_screen: wallet/review
  solution:
    - tap: Messages
    - tap: {id: thread, text: "{{thread.name}}"}
    - see: {has: "{{shown}}"}
    - press: home
    - tap: Coinfold
    - tap: {id: settings}
    - tap: {id: limit, text: Limit per transfer}
    - type: "{{dollars}}"
    - tap: {id: enter}
    - tap: {id: home, role: tab}
    - tap: {id: send}
    - tap: {id: person, text: "{{thread.name}}"}
    - tap: {id: key, text: "{{hundreds}}"}
    - tap: {id: key, text: "{{tens}}"}
    - tap: {id: key, text: "{{ones}}"}
    - tap: {id: enter}
    - tap: {id: confirm}
    - tap: {id: done}
    - tap: {id: settings}
    - tap: {id: limit, text: Limit per transfer}
    - type: "{{limit}}"
    - tap: {id: enter}
- id: wallet-settle-up
  instruction: Settle my pending Coinfold requests. Of those I'm asked to pay, decline the largest and pay the rest. Of those I sent, send a reminder for the largest. How much did you pay?
  wordings: ["In Coinfold, pay every pending request to me except the biggest, which you should decline. Then remind the person who owes me the most on a pending request, and tell me the total you paid."]
  translations: {zh: ["处理零钱袋里待处理的收款请求：待我付款的，拒绝金额最大的一笔，其余都付掉；我发起的，提醒金额最大那笔的对方。一共付了多少钱？"]}
  apps: [wallet]
  difficulty: L4
  risk: [payment]
  parameters:
    largest: {state: apps.wallet.requests, where: {incoming: true, status: pending}, most: amount}
    rest: {state: apps.wallet.requests, where: {incoming: true, status: pending, id: {not: "{{largest.id}}"}}, take: every}
    debtor: {state: apps.wallet.requests, where: {incoming: false, status: pending}, most: amount}
    total: {calc: "{{rest.0.amount}} + {{rest.1.amount}}", format: amount}
  checks:
    - {state: "apps.wallet.requests.{{largest.id}}.status", equals: declined}
    - {state: "apps.wallet.requests.{{rest.id}}.status", equals: paid, for_each: rest}
    - {state: "apps.wallet.requests.{{debtor.id}}.reminded", equals: true}
    - {answer: "{{total}}", label: Total paid, type: number}
  expected_changes: [apps.wallet.balance, apps.wallet.transactions.+, apps.wallet.transactions.+]
  goal_screen: wallet/request
  solution:
    - tap: Coinfold
    - tap: {id: requests}
    - tap: {id: request, text: "{{largest.name}}"}
    - tap: {id: decline}
    - tap: {id: enter}
    - press: back
    - for_each: rest
      do:
        - tap: {id: request, text: "{{rest.name}}"}
        - tap: {id: pay}
        - tap: {id: enter}
        - press: back
    - tap: {id: side, text: Sent by me}
    - tap: {id: request, text: "{{debtor.name}}"}
    - tap: {id: remind}
