labels: [Family, Friends, Colleagues, Neighbors]
new_labels: [Hiking group, Carpool, Quiz team, Old classmates, Allotment, Band, Parents, Chess club]
streets:
  - "{n} Alder Street"
  - "{n} Beacon Road"
  - "{n} Canal Walk"
  - "{n} Dovecote Lane"
  - "{n} Elm Terrace"
  - "{n} Foundry Way"
  - "{n} Garden Row"
  - "{n} Heron Close"
  - "{n} Lighthouse Avenue"
  - "{n} Market Square"
notes:
  - Allergic to peanuts
  - Has our spare key
  - Prefers calls after six
  - Met at the spring conference
  - Vegetarian
  - Owes me a book
  - Loves jazz records
  - Two kids and a beagle
  - Away every August
  - Knows a good plumber
