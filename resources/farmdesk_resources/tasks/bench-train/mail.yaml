- id: mail-star
  instruction: In Postbird, star the email "{{mail.subject}}"
  wordings: ['Put a star on the message "{{mail.subject}}" in my Postbird inbox']
  translations: {zh: ["在信鸽邮箱里给邮件“{{mail.subject}}”加星标"]}
  apps: [mail]
  parameters:
    mail: {state: apps.mail.mails, key: subject, unique: true, where: {folder: inbox, tab: primary, starred: false}}
  checks:
    - {state: "apps.mail.mails.{{mail.id}}.starred", equals: true}
  goal_screen: mail/inbox
  solution:
    - tap: Postbird
    - tap: {id: star, text: "{{mail.subject}}"}

- id: mail-empty-trash
  instruction: Empty the trash in Postbird
  wordings: [Permanently delete everything in Postbird's Trash folder]
  translations: {zh: [清空信鸽邮箱的“已删除”文件夹]}
  apps: [mail]
  risk: [deletion]
  parameters:
    binned: {state: apps.mail.mails, where: {folder: trash}, take: every}
  checks:
    - {state: apps.mail.mails, lacks: {id: "{{binned.id}}"}, for_each: binned}
  goal_screen: mail/empty
  solution:
    - tap: Postbird
    - tap: {id: menu}
    - tap: {id: box, text: Trash}
    - tap: {id: empty}
    - tap: {id: enter}

- id: mail-newest-code
  instruction: What is the most recent sign-in code that {{mail.sender}} sent me in Postbird?
  wordings: ["{{mail.sender}} has emailed me more than one sign-in code. Find the newest in Postbird"]
  translations: {zh: ["信鸽邮箱里，{{mail.sender}}最近一次发来的登录验证码是多少？"]}
  apps: [mail]
  parameters:
    mail: {state: apps.mail.mails, where: {topic: code}, most: time}
  checks:
    - {answer: "{{mail.code}}", label: Sign-in code}
  goal_screen: mail/message
  solution:
    - tap: Postbird
    - tap: {id: tab, text: Updates}
    - tap: {id: mail, text: "{{mail.subject}}"}
    - see: {id: body, has: "{{mail.code}}"}

- id: mail-reply
  instruction: In Postbird, reply "{{text}}" to the email "{{mail.subject}}"
  wordings: ['Answer the message "{{mail.subject}}" in Postbird with "{{text}}"']
  translations: {zh: ["在信鸽邮箱里回复邮件“{{mail.subject}}”，内容是“{{text}}”"]}
  apps: [mail]
  parameters:
    mail: {state: apps.mail.mails, key: subject, where: {topic: personal, cc: []}}
    text: {choices: [I will get back to you tonight, "Thanks, got it", Let me check and tell you tomorrow, Will look at this after work, Noted with thanks, Can we talk about it on the phone?]}
  checks:
    - state: apps.mail.mails
      contains: {folder: sent, mode: reply, original: "{{mail.id}}", to: ["{{mail.address}}"], cc: [], body: "{{text}}"}
  goal_screen: mail/reply
  solution:
    - tap: Postbird
    - tap: {id: mail, text: "{{mail.subject}}"}
    - tap: {id: reply}
    - type: "{{text}}"
    - tap: {id: send}

- id: mail-add-label
  instruction: In Postbird, add the label {{label.name}} to the email "{{mail.subject}}"
  wordings: ['Tag the Postbird message "{{mail.subject}}" with my {{label.name}} label, and keep any label that it has']
  translations: {zh: ["在信鸽邮箱里给邮件“{{mail.subject}}”加上“{{label.name}}”标签"]}
  apps: [mail]
  difficulty: L2
  parameters:
    mail: {state: apps.mail.mails, key: subject, unique: true, where: {folder: inbox, tab: primary}}
    label: {state: apps.mail.labels, not_in: "apps.mail.mails.{{mail.id}}.labels"}
  checks:
    - {state: "apps.mail.mails.{{mail.id}}.labels", contains: "{{label.name}}"}
  goal_screen: mail/label
  solution:
    - tap: Postbird
    - tap: {id: mail, text: "{{mail.subject}}"}
    - tap: {id: more}
    - tap: {id: label}
    - tap: {id: label, text: "{{label.name}}"}
    - tap: {id: done}

- id: mail-replace-signature
  instruction: Change my Postbird signature to "{{text}}"
  wordings: ['In Postbird, replace my email signature with "{{text}}"']
  translations: {zh: ["把信鸽邮箱的签名改成“{{text}}”"]}
  apps: [mail]
  difficulty: L2
  parameters:
    old: {state: world.mail.signatures}
    text: {choices: [Kind regards, All the best, Typed with my thumbs, Warm wishes, Please excuse my brevity, Many thanks, Until next time]}
  setup:
    - state: {apps.mail.signature: "{{old}}"}
  checks:
    - {state: apps.mail.signature, equals: "{{text}}"}
  goal_screen: mail/signature
  solution:
    - tap: Postbird
    - tap: {id: settings}
    - tap: {id: signature}
    - tap: {detail: Clear text}
    - type: "{{text}}"
    - tap: {id: enter}

- id: mail-trash-sender
  instruction: In Postbird, move every email from {{mail.sender}} to the trash
  wordings: ["Delete all the Postbird messages that {{mail.sender}} sent me. They can stay in Trash"]
  translations: {zh: ["在信鸽邮箱里把{{mail.sender}}发来的所有邮件移到“已删除”"]}
  apps: [mail]
  difficulty: L2
  risk: [deletion]
  parameters:
    mail: {state: apps.mail.mails, key: sender, where: {address: {in: [news@trailmark.example.com, receipts@cabhop.example.com]}}}
    theirs: {state: apps.mail.mails, where: {address: "{{mail.address}}"}, take: every}
  checks:
    - {state: "apps.mail.mails.{{theirs.id}}.folder", equals: trash, for_each: theirs}
  goal_screen: mail/search
  solution:
    - tap: Postbird
    - tap: {id: search}
    - type: "{{mail.sender}}"
    - tap: {id: pick}
    - tap: {id: pick_all}
    - tap: {id: delete}

- id: mail-compose-with-copy
  instruction: In Postbird, email {{person.name}} with {{other.name}} in cc. The subject is "{{note.subject}}" and the message "{{note.body}}"
  wordings: ['Use Postbird to send "{{note.body}}" to {{person.name}} under the subject "{{note.subject}}", and cc {{other.name}}']
  translations: {zh: ["用信鸽邮箱给{{person.name}}发邮件并抄送{{other.name}}，主题是“{{note.subject}}”，正文是“{{note.body}}”"]}
  apps: [mail]
  difficulty: L3
  parameters:
    person: {state: apps.contacts.people, where: {email: {has: "@"}}}
    other: {state: apps.contacts.people, where: {email: {has: "@"}}}
    note:
      key: subject
      choices:
        - {subject: Office keys, body: I left them at the front desk}
        - {subject: Friday call, body: Can we start half an hour later?}
        - {subject: Team lunch, body: The table is booked for noon}
        - {subject: Printer trouble, body: The engineer is coming tomorrow}
        - {subject: Car share, body: I can drive this week}
  checks:
    - state: apps.mail.mails
      contains: {folder: sent, to: ["{{person.email}}"], cc: ["{{other.email}}"], subject: "{{note.subject}}", body: "{{note.body}}", attachments: []}
  goal_screen: mail/compose
  solution:
    - tap: Postbird
    - tap: {id: compose}
    - type: "{{person.name}}"
    - tap: {id: suggestion, text: "{{person.name}}"}
    - tap: {id: cc}
    - type: "{{other.name}}"
    - tap: {id: suggestion, text: "{{other.name}}"}
    - tap: {id: subject}
    - type: "{{note.subject}}"
    - tap: {id: body}
    - type: "{{note.body}}"
    - tap: {id: send}

- id: mail-rides-total
  instruction: Add up the {{rides.0.sender}} ride receipts in Postbird. How much was I charged in all?
  wordings: ["What is the total of all my emailed {{rides.0.sender}} receipts in Postbird?"]
  translations: {zh: ["把信鸽邮箱里{{rides.0.sender}}的行程收据加起来，一共付了多少钱？"]}
  apps: [mail]
  difficulty: L3
  parameters:
    rides: {state: apps.mail.mails, where: {topic: ride}, most: time, take: every}
    total: {state: apps.mail.mails, where: {topic: ride}, field: amount, take: sum, format: amount}
  checks:
    - {answer: "{{total}}", label: Total charged, type: number}
  goal_screen: mail/message
  solution:
    - tap: Postbird
    - tap: {id: tab, text: Updates}
    - for_each: rides
      do:
        - tap: {id: mail, text: "{{rides.subject}}"}
        - see: {id: body, has: "{{rides.code}}"}
        - press: back

- id: mail-rule-for-sender
  instruction: In Postbird, make a rule that gives mail from "{{mail.sender}}" the label {{label.name}}, and apply it to existing mail too
  wordings: ['Set up a Postbird rule: anything from "{{mail.sender}}" gets the label {{label.name}}, including what is already in my inbox']
  translations: {zh: ["在信鸽邮箱里新建收信规则：给来自“{{mail.sender}}”的邮件添加“{{label.name}}”标签，并同时应用于已有邮件"]}
  apps: [mail]
  difficulty: L3
  parameters:
    mail: {state: apps.mail.mails, key: sender, where: {topic: {in: [offer, coupon, parcel, dentist]}}}
    label: {state: apps.mail.labels}
    theirs: {state: apps.mail.mails, where: {address: "{{mail.address}}"}, take: every}
  checks:
    - state: apps.mail.rules
      contains: {sender: {in: ["{{mail.sender}}", "{{mail.address}}"]}, words: "", action: label, label: "{{label.name}}"}
    - {state: "apps.mail.mails.{{theirs.id}}.labels", contains: "{{label.name}}", for_each: theirs}
  goal_screen: mail/new_rule
  solution:
    - tap: Postbird
    - tap: {id: settings}
    - tap: {id: rules}
    - tap: {id: new_rule}
    - tap: {id: action, text: Apply a label}
    - tap: {id: label, text: "{{label.name}}"}
    - tap: {id: existing}
    - tap: {id: sender}
    - type: "{{mail.sender}}"
    - tap: {id: save}

- id: mail-new-number-to-contact
  instruction: Somebody emailed me in Postbird to say that they have a new phone number. Replace their number in Contacts with it
  wordings: ['Find the Postbird email "{{mail.subject}}" and update the phone number of its sender in Contacts']
  translations: {zh: ["有人在信鸽邮箱里发邮件说换了号码，把通讯录里这个人的电话改成新号码"]}
  apps: [mail, contacts]
  difficulty: L3
  parameters:
    mail: {state: apps.mail.mails, key: sender, where: {topic: number}}
    person: {state: apps.contacts.people, where: {email: "{{mail.address}}"}}
  checks:
    - {state: "apps.contacts.people.{{person.id}}.phone", equals: "{{mail.code}}"}
  via_screens: [mail/message]
  goal_screen: contacts/edit
  solution:
    - tap: Postbird
    - tap: {id: mail, text: "{{mail.subject}}"}
    - tap: {id: copy}
    - press: home
    - tap: Contacts
    - tap: "{{person.name}}"
    - tap: {detail: Edit contact}
    - tap: {id: phone}
    - tap: {detail: Clear text}
    - long_press: {id: phone}
    - tap: Save

- id: mail-text-pickup-code
  instruction: "{{thread.name}} is collecting my parcel. Find the pickup code in Postbird and text just the code to them in Messages"
  wordings: ["Get my parcel's pickup code from Postbird and send it, with nothing else, to {{thread.name}} in Messages"]
  translations: {zh: ["{{thread.name}}要帮我取包裹。在信鸽邮箱里找到取件码，用短信发过去，只发取件码"]}
  apps: [mail, messages]
  difficulty: L2
  parameters:
    mail: {state: apps.mail.mails, key: topic, where: {topic: parcel}}
    thread: {state: apps.messages.threads}
  checks:
    - {state: apps.messages.messages, contains: {phone: "{{thread.phone}}", text: "{{mail.code}}", sent: true}}
  via_screens: [mail/message]
  goal_screen: messages/chat
  solution:
    - tap: Postbird
    - tap: {id: tab, text: Updates}
    - tap: {id: mail, text: "{{mail.subject}}"}
    - tap: {id: copy}
    - press: home
    - tap: Messages
    - tap: "{{thread.name}}"
    - long_press: {id: message}
    - tap: {detail: Send}

- id: mail-alarm-before-dentist
  instruction: Look up the time of my dental check-up in Postbird, and add an alarm in Clock for {{lead}} minutes before that time of day
  wordings: ["My dentist emailed a reminder to Postbird. Set a new Clock alarm {{lead}} minutes earlier than the appointment's time"]
  translations: {zh: ["在信鸽邮箱里查一下口腔检查是几点，然后在时钟里新建一个比这个时间早{{lead}}分钟的闹钟"]}
  apps: [mail, clock]
  difficulty: L3
  parameters:
    mail: {state: apps.mail.mails, key: topic, where: {topic: dentist}}
    lead: {choices: [20, 35, 40, 50, 70, 80]}
    time: {calc: "{{mail.event_at}}", format: time}
    hour: {calc: "({{mail.event_at}} // 60 - {{lead}}) // 60 % 24"}
    minute: {calc: "({{mail.event_at}} // 60 - {{lead}}) % 60"}
    clashes: {state: apps.clock.alarms, where: {hour: "{{hour}}", minute: "{{minute}}"}, take: count, must: {below: 1}}
  checks:
    - {state: apps.clock.alarms, contains: {hour: "{{hour}}", minute: "{{minute}}", enabled: true}}
  via_screens: [mail/message]
  goal_screen: clock/new_alarm
  solution:
    - tap: Postbird
    - tap: {id: tab, text: Updates}
    - tap: {id: mail, text: "{{mail.subject}}"}
    - see: {id: body, has: "{{time}}"}
    - press: home
    - tap: Clock
    - tap: {detail: Add alarm}
    - type: "{{hour}}"
    - tap: {id: minute}
    - type: "{{minute}}"
    - tap: OK

- id: mail-write-to-guests
  instruction: Read the replies to my barbecue invitation in Postbird. Send one new email to just those who are coming, all in To, with the subject "{{subject}}". How many are coming?
  wordings: ['In Postbird, find out who said yes to my garden barbecue and how many they are. Then write one new email with the subject "{{subject}}", with them and nobody else in To']
  translations: {zh: ["看看信鸽邮箱里大家对花园烧烤的回复。新写一封主题为“{{subject}}”的邮件，收件人只填会来的人。一共有几个人会来？"]}
  apps: [mail]
  difficulty: L4
  parameters:
    replies: {state: apps.mail.mails, where: {topic: {in: [coming, not_coming]}}, most: time, take: every}
    guests: {state: apps.mail.mails, where: {topic: coming}, take: every}
    count: {state: apps.mail.mails, where: {topic: coming}, take: count}
    subject: {choices: [Bring a chair, Use the side gate, Any allergies?, Parking is on the street, Come hungry]}
  checks:
    - {state: apps.mail.mails, contains: {folder: sent, to: {set: "{{guests.address}}"}, cc: [], subject: "{{subject}}"}}
    - {answer: "{{count}}", label: People coming, type: number}
  goal_screen: mail/compose
  solution:
    - tap: Postbird
    - for_each: replies
      do:
        - tap: {id: mail, text: "{{replies.subject}}", has: "{{replies.sender}}"}
        - press: back
    - tap: {id: compose}
    - for_each: guests
      do:
        - type: "{{guests.sender}}"
        - tap: {id: suggestion, text: "{{guests.sender}}"}
    - tap: {id: subject}
    - type: "{{subject}}"
    - tap: {id: send}

- id: mail-pay-my-share
  instruction: Postbird has an email about what I owe for the cabin weekend. Send its writer my share from my Coinfold balance, then reply "{{text}}" to the writer alone
  wordings: ['Find my share of the cabin weekend in Postbird and pay the person who wrote, with my Coinfold balance. Then answer that email, only to its sender, with "{{text}}"']
  translations: {zh: ["信鸽邮箱里有封邮件写了木屋周末每人的费用。用零钱袋的余额把我那份转给发件人，再只回复发件人“{{text}}”"]}
  apps: [mail, wallet]
  difficulty: L4
  risk: [payment]
  parameters:
    mail: {state: apps.mail.mails, key: sender, where: {topic: cabin, amount: {below: 10000}}}
    tens: {calc: "{{mail.amount}} // 1000"}
    units: {calc: "{{mail.amount}} // 100 % 10"}
    tenths: {calc: "{{mail.amount}} // 10 % 10"}
    cents: {calc: "{{mail.amount}} % 10"}
    balance: {state: apps.wallet.balance, take: sum, must: {above: 10000}}
    left: {calc: "{{balance}} - {{mail.amount}}"}
    text: {choices: [Paid just now, Money is on its way, Sent you my share, All settled]}
  checks:
    - {state: apps.wallet.transactions, contains: {kind: sent, name: "{{mail.sender}}", amount: "{{mail.amount}}", card: ""}}
    - {state: apps.wallet.balance, equals: "{{left}}"}
    - state: apps.mail.mails
      contains: {folder: sent, mode: reply, original: "{{mail.id}}", to: ["{{mail.address}}"], cc: [], body: "{{text}}"}
  via_screens: [mail/message, wallet/review]
  goal_screen: mail/reply
  solution:
    - tap: Postbird
    - tap: {id: mail, text: "{{mail.subject}}"}
    - press: home
    - tap: Coinfold
    - tap: {id: send}
    - tap: {id: person, text: "{{mail.sender}}"}
    - tap: {id: key, text: "{{tens}}"}
    - tap: {id: key, text: "{{units}}"}
    - tap: {id: key, text: .}
    - tap: {id: key, text: "{{tenths}}"}
    - tap: {id: key, text: "{{cents}}"}
    - tap: {id: enter}
    - tap: {id: confirm}
    - press: home
    - tap: Postbird
    - tap: {id: reply}
    - type: "{{text}}"
    - tap: {id: send}

- id: mail-keep-as-note
  instruction: Share the Postbird email "{{mail.subject}}" to Notes and save it there as it is, then archive the email
  wordings: ['Save the whole text of "{{mail.subject}}" from Postbird as a new note in Notes, with the subject as its title. After that, archive the message']
  translations: {zh: ["把信鸽邮箱里的邮件“{{mail.subject}}”分享到“笔记”并原样保存，然后把这封邮件归档"]}
  apps: [mail, notes]
  difficulty: L2
  parameters:
    mail: {state: apps.mail.mails, key: subject, where: {topic: personal}}
  checks:
    - {state: apps.notes.notes, contains: {title: "{{mail.subject}}", text: "{{mail.body}}", binned: false}}
    - {state: "apps.mail.mails.{{mail.id}}.folder", equals: archive}
  via_screens: [notes/receive]
  goal_screen: mail/message
  solution:
    - tap: Postbird
    - tap: {id: mail, text: "{{mail.subject}}"}
    - tap: {id: more}
    - tap: {id: share}
    - tap: {id: share, text: Notes}
    - tap: {id: save}
    - press: home
    - tap: Postbird
    - tap: {id: archive}

- id: mail-send-paper-and-number
  instruction: Open {{paper.name}} in Files and find the {{paper.label}}. In Postbird, email that file to {{person.name}}, with just the {{paper.label}} as the subject
  wordings: ["{{person.name}} needs {{paper.name}} from Files. Send it as an attachment with Postbird, and make the subject the {{paper.label}} written in it, and nothing more"]
  translations: {zh: ["在“文件管理”里打开 {{paper.name}}，找到{{paper.label}}。用信鸽邮箱把这个文件作为附件发给{{person.name}}，主题只写{{paper.label}}的内容"]}
  apps: [mail, files]
  difficulty: L3
  parameters:
    paper: {state: apps.files.facts, where: {kind: reference}}
    person: {state: apps.contacts.people, where: {email: {has: "@"}}}
  checks:
    - state: apps.mail.mails
      contains: {folder: sent, to: ["{{person.email}}"], cc: [], subject: "{{paper.value}}", attachments: ["{{paper.name}}"]}
  via_screens: [files/preview]
  goal_screen: mail/shared
  solution:
    - tap: Files
    - tap: {id: search}
    - type: "{{paper.name}}"
    - tap: {id: file, text: "{{paper.name}}"}
    - see: {has: "{{paper.value}}"}
    - tap: {id: share}
    - tap: {id: share, text: Postbird}
    - type: "{{person.name}}"
    - tap: {id: suggestion, text: "{{person.name}}"}
    - tap: {id: subject}
    - tap: {detail: Clear text}
    - type: "{{paper.value}}"
    - tap: {id: send}

- id: mail-review-to-calendar
  instruction: Postbird has the new date of the project review. Add it to Calendar as a one-hour event called "{{title}}", with the room's name as its place
  wordings: ['Find out in Postbird when and where the project review now is. Put it in Calendar under the title "{{title}}", lasting an hour, with the room as the place']
  translations: {zh: ["信鸽邮箱里有项目评审的新时间。在日历里新建一个时长一小时的日程“{{title}}”，地点填会议厅的名字"]}
  apps: [mail, calendar]
  difficulty: L4
  parameters:
    mail: {state: apps.mail.mails, key: topic, where: {topic: meeting}}
    iso: {calc: "{{mail.event_at}}", format: iso_date}
    in_this_month: {choices: ["{{iso}}"], must: {has: "-2"}}
    date: {calc: "{{mail.event_at}}", format: date}
    time: {calc: "{{mail.event_at}}", format: time}
    hour_tens: {calc: "{{mail.event_at}} // 3600 % 24 // 10"}
    hour_units: {calc: "{{mail.event_at}} // 3600 % 24 % 10"}
    minute_tens: {calc: "{{mail.event_at}} // 600 % 6"}
    minute_units: {calc: "{{mail.event_at}} // 60 % 10"}
    end: {calc: "{{mail.event_at}} + 3600"}
    title: {choices: [Review with the client, Status review, Client check-in, Progress meeting]}
  checks:
    - {state: apps.calendar.events, contains: {title: "{{title}}", start_at: "{{mail.event_at}}"}}
    - state: apps.calendar.events
      contains: {title: "{{title}}", start_at: "{{mail.event_at}}", end_at: "{{end}}", place: {has: "{{mail.place}}"}, repeat: never}
  via_screens: [mail/message]
  goal_screen: calendar/create
  solution:
    - tap: Postbird
    - tap: {id: mail, text: "{{mail.subject}}"}
    - see: {id: body, has: "{{time}}"}
    - press: home
    - tap: Calendar
    - tap: {id: create}
    - type: "{{title}}"
    - tap: {id: place}
    - type: "{{mail.place}}"
    - tap: {id: date}
    - tap: {id: day, detail: "{{date}}"}
    - tap: {id: enter}
    - tap: {id: start}
    - tap: {id: hour, text: "{{hour_tens}}{{hour_units}}"}
    - tap: {id: minute, text: "{{minute_tens}}{{minute_units}}"}
    - tap: {id: enter}
    - tap: {id: save}
