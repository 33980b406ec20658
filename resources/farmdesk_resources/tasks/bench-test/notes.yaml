- id: notes-restore
  instruction: I deleted my "{{note.title}}" note by mistake. Get it back in Notes
  wordings: ['Restore "{{note.title}}" from the bin in Notes']
  translations: {zh: ["我不小心删了笔记“{{note.title}}”，帮我恢复"]}
  apps: [notes]
  parameters:
    note: {state: apps.notes.notes, key: title, where: {binned: true}}
  checks:
    - {state: "apps.notes.notes.{{note.id}}.binned", equals: false}
  goal_screen: notes/binned
  solution:
    - tap: Notes
    - tap: {id: bin}
    - tap: {id: note, text: "{{note.title}}"}
    - tap: {id: restore}

- id: notes-compare-quotes
  instruction: In Notes, how much more is the price in "{{dear.title}}" than the one in "{{cheap.title}}"?
  wordings: ['By how much does "{{dear.title}}" exceed "{{cheap.title}}"? Both prices are in Notes']
  translations: {zh: ["笔记里“{{dear.title}}”的价格比“{{cheap.title}}”高多少？"]}
  apps: [notes]
  difficulty: L2
  parameters:
    dear: {state: apps.notes.facts, key: title, where: {kind: price}}
    cheap: {state: apps.notes.facts, key: title, where: {kind: price, number: {below: "{{dear.number}}"}}}
    gap: {calc: "{{dear.number}} - {{cheap.number}}", format: amount}
  checks:
    - {answer: "{{gap}}", label: Difference in price, type: number}
  goal_screen: notes/note
  solution:
    - tap: Notes
    - tap: {id: note, text: "{{dear.title}}"}
    - see: {id: text, has: "{{dear.value}}"}
    - tap: {id: up}
    - tap: {id: note, text: "{{cheap.title}}"}
    - see: {id: text, has: "{{cheap.value}}"}

- id: notes-borrower-number
  instruction: My "{{fact.title}}" note in Notes says who borrowed it. What is that person's phone number, as Contacts writes it?
  wordings: ['I want to ring whoever borrowed the thing in my "{{fact.title}}" note. Check Notes, and give me their number as Contacts writes it']
  translations: {zh: ["笔记“{{fact.title}}”里记着借给了谁。这个人在通讯录里的电话号码是多少？请照原样写"]}
  apps: [notes, contacts]
  difficulty: L2
  parameters:
    fact: {state: apps.notes.facts, key: title, where: {kind: person}}
    person: {state: apps.contacts.people, where: {name: "{{fact.value}}"}, unique: true}
  checks:
    - {answer: "{{person.phone}}", label: Phone number}
  goal_screen: contacts/person
  solution:
    - tap: Notes
    - tap: {id: note, text: "{{fact.title}}"}
    - see: {id: text, has: "{{person.name}}"}
    - press: home
    - tap: Contacts
    - tap: {id: person, text: "{{person.name}}"}
    - see: {has: "{{person.phone}}"}

- id: notes-number-to-contact
  instruction: Save the phone number from my "{{fact.title}}" note in Notes as a new contact named "{{name}}" in Contacts, written as in the note. Then move the note to the bin
  wordings: ['Create the contact "{{name}}" in Contacts with the number exactly as it is in "{{fact.title}}" in Notes, and delete that note']
  translations: {zh: ["把笔记“{{fact.title}}”里的电话号码原样存为新联系人“{{name}}”，然后删除这条笔记"]}
  apps: [notes, contacts]
  difficulty: L3
  risk: [deletion]
  parameters:
    fact: {state: apps.notes.facts, key: title, where: {kind: phone}}
    name: {state: world.first_names}
  checks:
    - {state: apps.contacts.people, contains: {name: "{{name}}", phone: "{{fact.value}}"}}
    - {state: apps.notes.notes, lacks: {id: "{{fact.id}}", binned: false}}
  goal_screen: contacts/create
  solution:
    - tap: Notes
    - tap: {id: note, text: "{{fact.title}}"}
    - see: {id: text, has: "{{fact.value}}"}
    - tap: {id: delete}
    - press: home
    - tap: Contacts
    - tap: {id: create}
    - type: "{{name}}"
    - tap: {id: phone}
    - type: "{{fact.value}}"
    - tap: {id: save}

- id: notes-clear-ticked
  instruction: In Notes, delete every ticked item from "{{one.title}}" and "{{other.title}}", and tell me how many you deleted in all
  wordings: ['Clear the ticked items off my "{{one.title}}" and "{{other.title}}" checklists in Notes. How many were there altogether?']
  translations: {zh: ["删除笔记“{{one.title}}”和“{{other.title}}”里所有已勾选的条目，并告诉我一共删了几项"]}
  apps: [notes]
  difficulty: L2
  risk: [deletion]
  parameters:
    one: {state: apps.notes.notes, key: title, where: {kind: list, done: {size: {at_least: 1}}}}
    other: {state: apps.notes.notes, key: title, where: {kind: list, done: {size: {at_least: 1}}}}
    first: {state: "apps.notes.notes.{{one.id}}.done", take: every}
    second: {state: "apps.notes.notes.{{other.id}}.done", take: every}
    some: {state: "apps.notes.notes.{{one.id}}.done", take: count}
    more: {state: "apps.notes.notes.{{other.id}}.done", take: count}
    count: {calc: "{{some}} + {{more}}", must: {at_most: 5}}
  checks:
    - {state: "apps.notes.notes.{{one.id}}.done", equals: []}
    - {state: "apps.notes.notes.{{other.id}}.done", equals: []}
    - {answer: "{{count}}", label: Items deleted, type: number}
  goal_screen: notes/note
  solution:
    - tap: Notes
    - tap: {id: note, text: "{{one.title}}"}
    - {for_each: first, do: [{tap: {id: remove_item, text: "{{first}}"}}]}
    - tap: {id: up}
    - tap: {id: note, text: "{{other.title}}"}
    - {for_each: second, do: [{tap: {id: remove_item, text: "{{second}}"}}]}
