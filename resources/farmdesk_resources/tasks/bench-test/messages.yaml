- id: messages-delete-own-text
  instruction: In Messages, delete the text that I sent to {{thread.name}}, and keep what they wrote
  wordings: ["Remove only my own message from the conversation with {{thread.name}} in Messages"]
  translations: {zh: ["在和{{thread.name}}的短信里，删掉我发的那一条，对方发的要保留"]}
  apps: [messages]
  risk: [deletion]
  parameters:
    thread: {state: apps.messages.threads}
    message: {state: apps.messages.messages, where: {phone: "{{thread.phone}}", sent: true}, most: time}
  checks:
    - {state: apps.messages.messages, lacks: {id: "{{message.id}}"}}
  goal_screen: messages/delete_message
  solution:
    - tap: Messages
    - tap: {id: thread, text: "{{thread.name}}"}
    - long_press: {id: sent}
    - tap: {id: delete}
    - tap: {id: enter}

- id: messages-bill-due
  instruction: How much is my phone bill, and when is it due? {{bill.name}} sent it to the business texts in Messages
  wordings: ["Find the bill from {{bill.name}} in Messages, and give me its amount and its due date"]
  translations: {zh: ["{{bill.name}}在通知短信里发来了话费账单。金额是多少，哪天到期？"]}
  apps: [messages]
  parameters:
    bill: {state: apps.messages.notices, where: {kind: bill}, most: time}
    amount: {calc: "{{bill.cents}}", format: amount}
    due: {calc: "{{bill.due_at}}", format: iso_date}
  checks:
    - {answer: "{{amount}}", label: Amount of the bill, type: number}
    - {answer: "{{due}}", label: Due date, type: date}
  goal_screen: messages/sender
  solution:
    - tap: Messages
    - tap: {id: notices}
    - tap: "{{bill.name}}"
    - see: {id: received, has: "{{amount}}"}

- id: messages-pickup-code-to-helper
  instruction: >-
    {{parcel.name}} sent a pickup code to Messages. Text just that code to the person whose note in Contacts says
    "{{person.note}}"
  wordings:
    - >-
      The friend with the note "{{person.note}}" in Contacts is fetching my parcel. Send them the pickup code from
      {{parcel.name}} in Messages, digits only
  translations: {zh: ["{{parcel.name}}发来了取件码短信。把取件码发给通讯录里备注为“{{person.note}}”的人，只发数字"]}
  apps: [messages, contacts]
  difficulty: L3
  parameters:
    parcel: {state: apps.messages.notices, where: {kind: pickup}, most: time}
    person: {state: apps.contacts.people, where: {note: {not: ""}}}
  checks:
    - {state: apps.messages.messages, contains: {phone: "{{person.phone}}", text: "{{parcel.code}}", sent: true}}
  expected_changes: [apps.messages.threads.+]
  via_screens: [contacts/person]
  goal_screen: messages/chat
  solution:
    - tap: Messages
    - tap: {id: notices}
    - tap: "{{parcel.name}}"
    - tap: {id: copy_code}
    - press: home
    - tap: Contacts
    - tap: {id: search}
    - type: "{{person.note}}"
    - tap: {id: person, text: "{{person.name}}"}
    - tap: {id: text}
    - tap: {id: message}
    - tap: {id: paste}
    - tap: {id: send}
