- id: contacts-new-label
  instruction: In Contacts, create the label "{{label}}" and put {{first.name}} and {{second.name}} in it
  wordings: ['Group {{first.name}} and {{second.name}} under a new Contacts label called "{{label}}"']
  translations: {zh: ["在通讯录里新建分组“{{label}}”，把{{first.name}}和{{second.name}}加进去"]}
  apps: [contacts]
  difficulty: L2
  parameters:
    label: {state: world.contacts.new_labels}
    first: {state: apps.contacts.people}
    second: {state: apps.contacts.people}
  checks:
    - {state: apps.contacts.labels, contains: {name: "{{label}}"}}
    - {state: "apps.contacts.people.{{first.id}}.labels", contains: "{{label}}"}
    - {state: "apps.contacts.people.{{second.id}}.labels", contains: "{{label}}"}
  goal_screen: contacts/members
  solution:
    - tap: Contacts
    - tap: {id: labels}
    - tap: {id: new_label}
    - type: "{{label}}"
    - tap: {id: enter}
    - tap: {id: members}
    - tap: "{{first.name}}"
    - tap: "{{second.name}}"

- id: contacts-unstar-and-count
  instruction: In Contacts, remove everyone from my favorites, and tell me how many there were
  wordings: ["Unstar all my favorites in Contacts. How many were there?"]
  translations: {zh: ["在通讯录里取消所有联系人的收藏，并告诉我原来有几个"]}
  apps: [contacts]
  difficulty: L3
  parameters:
    people: {state: apps.contacts.people, where: {starred: true}, take: every, must: {size: {in: [3, 4]}}}
    count: {state: apps.contacts.people, where: {starred: true}, take: count}
  checks:
    - {state: "apps.contacts.people.{{people.id}}.starred", equals: false, for_each: people}
    - {answer: "{{count}}", label: Favorites removed, type: number}
  goal_screen: contacts/person
  solution:
    - tap: Contacts
    - tap: {id: labels}
    - tap: {id: favorites}
    - for_each: people
      do:
        - tap: "{{people.name}}"
        - tap: {id: star}
        - tap: {id: up}

- id: contacts-mail-youngest
  instruction: >-
    Of the people whose birthday is in Contacts, email the youngest with Postbird. Use the subject "{{subject}}" and
    the message "{{body}}"
  wordings: ['Find who in Contacts was born last, and send them "{{body}}" in Postbird under the subject "{{subject}}"']
  translations: {zh: ["在通讯录里填了生日的人中找出年纪最小的，用信鸽邮箱给这个人发一封邮件，主题是“{{subject}}”，正文是“{{body}}”"]}
  apps: [contacts, mail]
  difficulty: L3
  parameters:
    person: {state: apps.contacts.people, where: {birthday: {not: ""}}, most: birthday}
    subject: {choices: [Help with my new phone, Spare concert ticket, A quick favor]}
    body: {choices: ["Are you free this weekend?", Ring me when you have a minute]}
  checks:
    - state: apps.mail.mails
      contains: {folder: sent, to: ["{{person.email}}"], cc: [], subject: "{{subject}}", body: "{{body}}"}
  via_screens: [contacts/birthdays]
  goal_screen: mail/compose
  solution:
    - tap: Contacts
    - tap: {id: labels}
    - tap: {id: birthdays}
    - tap: "{{person.name}}"
    - tap: {id: mail}
    - tap: {id: subject}
    - type: "{{subject}}"
    - tap: {id: body}
    - type: "{{body}}"
    - tap: {id: send}

- id: contacts-text-label-and-disband
  instruction: >-
    Text "{{text}}" in Messages to each person with the label "{{label.name}}" in Contacts. Then delete that label, but
    keep the people
  wordings: ['Everybody under "{{label.name}}" in Contacts should get the text "{{text}}" in Messages. Afterwards, delete the label itself']
  translations: {zh: ["给通讯录“{{label.name}}”分组里的每个人发短信“{{text}}”，然后删除这个分组，联系人要保留"]}
  apps: [contacts, messages]
  difficulty: L4
  risk: [deletion]
  parameters:
    label: {state: apps.contacts.labels}
    people: {state: apps.contacts.people, where: {labels: {has: "{{label.name}}"}}, take: every, must: {size: {in: [2, 3]}}}
    text: {choices: [The party is on Saturday at eight, I am moving house next month, Thank you all for the flowers]}
  checks:
    - {state: apps.messages.messages, contains: {phone: "{{people.phone}}", text: "{{text}}", sent: true}, for_each: people}
    - {state: "apps.contacts.people.{{people.id}}.labels", lacks: "{{label.name}}", for_each: people}
    - {state: apps.contacts.labels, lacks: {id: "{{label.id}}"}}
  # A first text to somebody begins a conversation.
  expected_changes: [apps.messages.threads.+, apps.messages.threads.+, apps.messages.threads.+]
  via_screens: [messages/chat]
  goal_screen: contacts/delete_label
  solution:
    - tap: Contacts
    - tap: {id: labels}
    - tap: {id: label, text: "{{label.name}}"}
    - for_each: people
      do:
        - tap: "{{people.name}}"
        - tap: {id: text}
        - tap: {id: message}
        - type: "{{text}}"
        - tap: {id: send}
        - tap: {id: up}
        - tap: {id: up}
    - tap: {id: delete}
    - tap: {id: enter}
