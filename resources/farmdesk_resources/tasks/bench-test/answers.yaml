- id: answers-unstar-and-count
  instruction: Remove every contact from my favorites, and tell me how many there were
  wordings: ["Unstar all my favorite contacts. How many were there?"]
  translations: {zh: ["取消所有联系人的收藏，并告诉我原来有几个"]}
  apps: [contacts]
  difficulty: L3
  parameters:
    people: {state: apps.contacts.people, where: {starred: true}, take: every, must: {size: {in: [2, 3, 4]}}}
    count: {state: apps.contacts.people, where: {starred: true}, take: count}
  checks:
    - {state: "apps.contacts.people.{{people.id}}.starred", equals: false, for_each: people}
    - {answer: "{{count}}", type: number}
  goal_screen: contacts/person
  solution:
    - tap: Contacts
    - for_each: people
      do:
        - tap: "{{people.name}}"
        - tap: {id: star}
        - press: back
