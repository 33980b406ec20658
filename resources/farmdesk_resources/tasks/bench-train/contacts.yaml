- id: contacts-birth-date
  instruction: When was {{person.name}} born, according to Contacts?
  wordings: ["Look up the birthday of {{person.name}} in Contacts"]
  translations: {zh: ["通讯录里{{person.name}}的生日是哪天？"]}
  apps: [contacts]
  parameters:
    person: {state: apps.contacts.people, where: {birthday: {not: ""}}}
  checks:
    - {answer: "{{person.birthday}}", label: Birthday, type: date}
  goal_screen: contacts/person
  solution:
    - tap: Contacts
    - tap: "{{person.name}}"
    - see: {id: birthday}

- id: contacts-add-birthday
  instruction: "{{person.name}} was born on {{day}}, {{year}}. Add that birthday in Contacts"
  wordings: ["In Contacts, save {{day}}, {{year}} as the birthday of {{person.name}}"]
  translations: {zh: ["{{person.name}}出生于{{year}}年{{day}}，把生日填到通讯录里"]}
  apps: [contacts]
  difficulty: L2
  parameters:
    person: {state: apps.contacts.people, where: {birthday: ""}}
    year: {range: [1971, 2004]}
    offset: {range: [2, 362]}
    born: {calc: "(({{year}} - 1970) * 1461 // 4 + {{offset}}) * 86400"}
    day: {calc: "{{born}}", format: date}
    date: {calc: "{{born}}", format: iso_date}
  checks:
    - {state: "apps.contacts.people.{{person.id}}.birthday", equals: "{{date}}"}
  goal_screen: contacts/edit
  solution:
    - tap: Contacts
    - tap: "{{person.name}}"
    - tap: {id: edit}
    - tap: {id: birthday}
    - type: "{{date}}"
    - tap: {id: save}

- id: contacts-share-card
  instruction: Share the card of {{person.name}} from Contacts with {{thread.name}} in Messages
  wordings: ["Use Share in Contacts to text {{thread.name}} the details of {{person.name}}"]
  translations: {zh: ["把通讯录里{{person.name}}的名片用短信分享给{{thread.name}}"]}
  apps: [contacts, messages]
  difficulty: L2
  parameters:
    person: {state: apps.contacts.people}
    thread: {state: apps.messages.threads}
  checks:
    - state: apps.messages.messages
      contains: {phone: "{{thread.phone}}", text: {has: "{{person.name}}, {{person.phone}}, {{person.email}}"}, sent: true}
  via_screens: [contacts/person]
  goal_screen: messages/chat
  solution:
    - tap: Contacts
    - tap: "{{person.name}}"
    - tap: {id: share}
    - tap: {id: share, text: Messages}
    - tap: {id: person, text: "{{thread.name}}"}
    - tap: {id: send}

- id: contacts-merge-duplicate
  instruction: >-
    {{person.name}} is in Contacts twice. Copy the address, birthday and note from the entry that has no phone number
    into the other one, and delete the entry with no number
  wordings:
    - >-
      Merge the two entries for {{person.name}} in Contacts. Keep the one with the phone number, give it the other's
      address, birthday and note exactly, and delete the other
  translations: {zh: ["通讯录里有两个{{person.name}}。把没有电话号码那一条的地址、生日和备注原样填到另一条里，再删掉没有号码的那一条"]}
  apps: [contacts]
  difficulty: L3
  risk: [deletion]
  parameters:
    person: {state: apps.contacts.people, where: {address: "", birthday: "", note: ""}}
    address: {choices: [7 Orchard Mews, 42 Tanner Street, 118 Riverside Drive, 9 Kiln Yard]}
    note: {state: world.contacts.notes}
    days: {range: [400, 11000]}
    birthday: {calc: "{{days}} * 86400", format: iso_date}
  setup:
    - state:
        apps.contacts.people.+: {id: c90, name: "{{person.name}}", address: "{{address}}", birthday: "{{birthday}}", note: "{{note}}"}
  checks:
    - {state: "apps.contacts.people.{{person.id}}.address", equals: "{{address}}"}
    - {state: "apps.contacts.people.{{person.id}}.birthday", equals: "{{birthday}}"}
    - {state: "apps.contacts.people.{{person.id}}.note", equals: "{{note}}"}
    - {state: apps.contacts.people, lacks: {id: c90}}
  goal_screen: contacts/edit
  solution:
    - tap: Contacts
    - tap: {id: search}
    - type: "{{person.name}}"
    - tap: {id: person, text: "{{person.name}}", nth: 2}
    - see: {id: address}
    - see: {id: note}
    - tap: {id: delete}
    - tap: {id: enter}
    - tap: {id: person, text: "{{person.name}}"}
    - tap: {id: edit}
    - tap: {id: address}
    - type: "{{address}}"
    - press: enter
    - type: "{{birthday}}"
    - press: enter
    - type: "{{note}}"
    - tap: {id: save}
