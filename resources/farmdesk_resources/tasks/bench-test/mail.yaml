- id: mail-unsubscribe
  instruction: In Postbird, unsubscribe from the promotions that {{mail.sender}} sends
  wordings: ["I do not want the {{mail.sender}} newsletter any more. Unsubscribe me in Postbird"]
  translations: {zh: ["在信鸽邮箱里退订{{mail.sender}}的推广邮件"]}
  apps: [mail]
  parameters:
    mail: {state: apps.mail.mails, key: sender, where: {tab: promotions}}
  checks:
    - {state: apps.mail.unsubscribed, contains: "{{mail.address}}"}
  goal_screen: mail/unsubscribe
  solution:
    - tap: Postbird
    - tap: {id: tab, text: Promotions}
    - tap: {id: mail, text: "{{mail.subject}}"}
    - tap: {id: unsubscribe}
    - tap: {id: enter}

- id: mail-invoice-total
  instruction: What is the total on the invoice that {{mail.sender}} sent me in Postbird?
  wordings: ["Open the invoice from {{mail.sender}} in Postbird. How much was my stay?"]
  translations: {zh: ["信鸽邮箱里{{mail.sender}}发来的发票，合计金额是多少？"]}
  apps: [mail]
  parameters:
    mail: {state: apps.mail.mails, key: topic, where: {topic: hotel}}
    total: {calc: "{{mail.amount}}", format: amount}
  checks:
    - {answer: "{{total}}", label: Invoice total, type: number}
  goal_screen: mail/attachment
  solution:
    - tap: Postbird
    - tap: {id: tab, text: Updates}
    - tap: {id: mail, text: "{{mail.subject}}"}
    - tap: {id: attachment}
    - see: {id: fact, has: "{{total}}"}

- id: mail-send-draft
  instruction: Send my Postbird draft "{{draft.subject}}" as it is
  wordings: ['I wrote "{{draft.subject}}" in Postbird but never sent it. Send it now, unchanged']
  translations: {zh: ["把信鸽邮箱里的草稿“{{draft.subject}}”原样发出去"]}
  apps: [mail]
  parameters:
    draft: {state: apps.mail.mails, key: subject, where: {folder: drafts}}
  checks:
    - {state: "apps.mail.mails.{{draft.id}}.folder", equals: sent}
  expected_changes: ["apps.mail.mails.{{draft.id}}.signature"]
  goal_screen: mail/draft
  solution:
    - tap: Postbird
    - tap: {id: menu}
    - tap: {id: box, text: Drafts}
    - tap: {id: mail, text: "{{draft.subject}}"}
    - tap: {id: send}

- id: mail-rescue-from-spam
  instruction: An email from {{mail.sender}} ended up in Postbird's spam. Put it back in the inbox, and tell me on what date and at what time rehearsals start again
  wordings: ["Move the message from {{mail.sender}} out of Spam and into my Postbird inbox. From which date, and at what time, is the choir back?"]
  translations: {zh: ["{{mail.sender}}的邮件被信鸽邮箱当成了垃圾邮件。把它移回收件箱，并告诉我排练从哪天起恢复、几点开始"]}
  apps: [mail]
  difficulty: L2
  parameters:
    mail: {state: apps.mail.mails, key: sender, where: {topic: misfiled}}
    date: {calc: "{{mail.event_at}}", format: iso_date}
    time: {calc: "{{mail.event_at}}", format: time}
  checks:
    - {state: "apps.mail.mails.{{mail.id}}.folder", equals: inbox}
    - {answer: "{{date}}", label: Date, type: date}
    - {answer: "{{time}}", label: Starting time, type: time}
  goal_screen: mail/message
  solution:
    - tap: Postbird
    - tap: {id: menu}
    - tap: {id: box, text: Spam}
    - tap: {id: mail, text: "{{mail.subject}}"}
    - see: {id: body, has: "{{time}}"}
    - tap: {id: not_spam}

- id: mail-rename-label
  instruction: In Postbird, rename the label {{label.name}} to "{{name}}"
  wordings: ['My Postbird label {{label.name}} should be called "{{name}}". Rename it']
  translations: {zh: ["把信鸽邮箱的标签“{{label.name}}”重命名为“{{name}}”"]}
  apps: [mail]
  difficulty: L2
  parameters:
    label: {state: apps.mail.labels}
    name: {choices: [Keep for later, Paperwork, Follow up, Last year, Odds and ends, To file]}
    tagged: {state: apps.mail.mails, where: {labels: ["{{label.name}}"]}, take: every}
  checks:
    - {state: "apps.mail.labels.{{label.id}}.name", equals: "{{name}}"}
    - {state: "apps.mail.mails.{{tagged.id}}.labels", equals: ["{{name}}"], for_each: tagged}
  goal_screen: mail/rename_label
  solution:
    - tap: Postbird
    - tap: {id: settings}
    - tap: {id: labels}
    - tap: {id: label, text: "{{label.name}}"}
    - tap: {detail: Clear text}
    - type: "{{name}}"
    - tap: {id: enter}

- id: mail-company-of-sender
  instruction: Which company does the person who sent me "{{mail.subject}}" in Postbird work for? It is in Contacts
  wordings: ['See who wrote the Postbird email "{{mail.subject}}", and tell me their company from Contacts']
  translations: {zh: ["信鸽邮箱里给我发“{{mail.subject}}”的人在哪家公司工作？通讯录里有记录"]}
  apps: [mail, contacts]
  difficulty: L2
  parameters:
    employed: {state: apps.contacts.people, where: {company: {not: ""}}, field: email, take: every}
    mail: {state: apps.mail.mails, key: subject, unique: true, where: {folder: inbox, address: {in: "{{employed}}"}}}
    person: {state: apps.contacts.people, where: {email: "{{mail.address}}"}}
  checks:
    - {answer: "{{person.company}}", label: Company}
  via_screens: [mail/inbox]
  goal_screen: contacts/person
  solution:
    - tap: Postbird
    - see: {id: mail, text: "{{mail.subject}}", has: "{{person.name}}"}
    - press: home
    - tap: Contacts
    - tap: "{{person.name}}"
    - see: {has: "{{person.company}}"}

- id: mail-away-message
  instruction: Turn on Postbird's away message from today until {{date}}, for my contacts only, with the subject "{{subject}}" and the text "{{text}}"
  wordings: ['I am off from today, and my last day away is {{date}}. Have Postbird answer only my contacts with "{{text}}", under the subject "{{subject}}"']
  translations: {zh: ["开启信鸽邮箱的假期回复，从今天到{{date}}，仅回复我的联系人，主题是“{{subject}}”，内容是“{{text}}”"]}
  apps: [mail]
  difficulty: L3
  parameters:
    today: {state: os.time, take: sum, format: midnight}
    iso: {calc: "{{today}}", format: iso_date}
    before_the_20th: {choices: ["{{iso}}"], where: {not: {has: "-2"}}, must: {not: {has: "-3"}}}
    days: {choices: [2, 3, 4, 5, 6, 8, 9]}
    last: {calc: "{{today}} + {{days}} * 86400"}
    date: {calc: "{{last}}", format: date}
    subject: {choices: [Out of office, On holiday, Away for a while, Traveling]}
    text: {choices: [I will answer when I am back, Please call if it is urgent, Mail is not being read]}
  checks:
    - state: apps.mail.away
      equals: {on: true, subject: "{{subject}}", text: "{{text}}", contacts_only: true, start_at: "{{today}}", end_at: "{{last}}"}
  goal_screen: mail/away
  solution:
    - tap: Postbird
    - tap: {id: settings}
    - tap: {id: away}
    - tap: {id: "on"}
    - tap: {id: end_at}
    - tap: {id: day, detail: "{{date}}"}
    - tap: {id: contacts_only}
    - tap: {id: subject}
    - type: "{{subject}}"
    - press: enter
    - type: "{{text}}"
    - tap: {id: save}

- id: mail-forward-dearest-bill
  instruction: Of my electricity, water and broadband bills in Postbird, forward the highest to {{person.name}} and archive the lowest. When is the highest due?
  wordings: ["Compare the three utility bills in Postbird. Archive the cheapest, forward the dearest to {{person.name}}, and tell me the dearest one's due date"]
  translations: {zh: ["信鸽邮箱里有电费、水费和宽带三份账单。把金额最高的转发给{{person.name}}，把最低的归档，并告诉我最高的那份哪天到期"]}
  apps: [mail]
  difficulty: L4
  parameters:
    bills: {state: apps.mail.mails, where: {topic: bill}, most: time, take: every}
    highest: {state: apps.mail.mails, where: {topic: bill}, most: amount}
    lowest: {state: apps.mail.mails, where: {topic: bill}, least: amount}
    due: {calc: "{{highest.event_at}}", format: iso_date}
    person: {state: apps.contacts.people, where: {email: {has: "@"}}}
  checks:
    - {state: apps.mail.mails, contains: {folder: sent, mode: forward, original: "{{highest.id}}", to: ["{{person.email}}"], cc: []}}
    - {state: "apps.mail.mails.{{lowest.id}}.folder", equals: archive}
    - {answer: "{{due}}", label: Due date, type: date}
  goal_screen: mail/forward
  solution:
    - tap: Postbird
    - tap: {id: tab, text: Updates}
    - for_each: bills
      do:
        - tap: {id: mail, text: "{{bills.subject}}"}
        - see: {id: body, has: "{{bills.code}}"}
        - press: back
    - tap: {id: mail, text: "{{lowest.subject}}"}
    - tap: {id: archive}
    - tap: {id: mail, text: "{{highest.subject}}"}
    - tap: {id: forward}
    - type: "{{person.name}}"
    - tap: {id: suggestion, text: "{{person.name}}"}
    - tap: {id: send}

- id: mail-reply-to-all-but-one
  instruction: In Postbird, reply "{{text}}" to everybody on the email "{{mail.subject}}" except {{person.name}}, keeping the others in cc
  wordings: ['Reply all to "{{mail.subject}}" in Postbird with "{{text}}", but take {{person.name}} off the reply']
  translations: {zh: ["在信鸽邮箱里对“{{mail.subject}}”回复全部，内容是“{{text}}”，但不要发给{{person.name}}"]}
  apps: [mail]
  difficulty: L2
  parameters:
    mail: {state: apps.mail.mails, key: sender, where: {cc: {size: {above: 1}}}}
    person: {state: apps.contacts.people, where: {email: {in: "{{mail.cc}}"}}}
    others: {state: "apps.mail.mails.{{mail.id}}.cc", where: {not: "{{person.email}}"}, take: every}
    text: {choices: [Sounds good to everyone here, I am happy with that, Let us go ahead, No objections from me]}
  checks:
    - state: apps.mail.mails
      contains: {folder: sent, mode: reply, original: "{{mail.id}}", to: ["{{mail.address}}"], cc: {set: "{{others}}"}, body: "{{text}}"}
  goal_screen: mail/reply_all
  solution:
    - tap: Postbird
    - tap: {id: mail, text: "{{mail.subject}}"}
    - tap: {id: reply_all}
    - type: "{{text}}"
    - tap: {id: drop, text: "{{person.name}}"}
    - tap: {id: send}
