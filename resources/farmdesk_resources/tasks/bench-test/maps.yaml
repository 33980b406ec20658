- id: maps-rename-list
  instruction: Rename my Waymark list "{{list.name}}" to "{{name}}"
  wordings: ['In Waymark, the list "{{list.name}}" should be called "{{name}}" from now on']
  translations: {zh: ["把路标地图里的“{{list.name}}”清单改名为“{{name}}”"]}
  apps: [maps]
  difficulty: L2
  parameters:
    list: {state: apps.maps.lists, where: {built_in: false}}
    name: {state: world.maps.list_names, not_in: apps.maps.lists}
  checks:
    - {state: "apps.maps.lists.{{list.id}}.name", equals: "{{name}}"}
  goal_screen: maps/list
  solution:
    - tap: Waymark
    - tap: {id: saved}
    - tap: {id: list, text: "{{list.name}}"}
    - tap: {id: rename}
    - tap: {id: clear}
    - type: "{{name}}"
    - tap: {id: enter}

- id: maps-delete-harshest-review
  instruction: Delete the review in which I gave the fewest stars in Waymark
  wordings: ["I was too harsh. Among my Waymark reviews, delete the one with the lowest rating."]
  translations: {zh: ["在路标地图里，删除我打分最低的那条评价"]}
  apps: [maps]
  risk: [deletion]
  parameters:
    review: {state: apps.maps.reviews, key: place, least: stars}
  checks:
    - {state: apps.maps.reviews, lacks: {id: "{{review.id}}"}}
  goal_screen: maps/reviews
  solution:
    - tap: Waymark
    - tap: {id: you}
    - tap: {id: reviews}
    - tap: {id: delete_review, has: "{{review.place}}"}
    - tap: {id: enter}

- id: maps-most-reviewed
  instruction: Which of {{a.name}}, {{b.name}} and {{c.name}} has the most reviews in Waymark?
  wordings: ["Compare {{a.name}}, {{b.name}} and {{c.name}} in Waymark. Which has been reviewed most often?"]
  translations: {zh: ["在路标地图里，{{a.name}}、{{b.name}}和{{c.name}}哪一家的评价数量最多？"]}
  apps: [maps]
  parameters:
    kind: {state: world.maps.categories, where: {id: {in: [restaurant, cafe]}}}
    a: {state: apps.maps.places, where: {category: "{{kind.id}}"}}
    b: {state: apps.maps.places, where: {category: "{{kind.id}}", id: {not: "{{a.id}}"}}}
    c: {state: apps.maps.places, where: {category: "{{kind.id}}", id: {not: {in: ["{{a.id}}", "{{b.id}}"]}}}}
    busiest: {state: apps.maps.places, where: {id: {in: ["{{a.id}}", "{{b.id}}", "{{c.id}}"]}}, most: votes}
  checks:
    - {answer: "{{busiest.name}}", label: Most reviews, options: ["{{a.name}}", "{{b.name}}", "{{c.name}}"]}
  goal_screen: maps/results
  solution:
    - tap: Waymark
    - tap: {id: category, text: "{{kind.name}}"}
    - see: {id: place, text: "{{busiest.name}}", has: "{{busiest.votes}}"}

- id: maps-commute-with-stop
  instruction: In Waymark, start driving navigation to my work with a stop at {{place.name}} and the option "{{avoid.label}}" on
  wordings: ['Drive me to work with Waymark by way of {{place.name}}. Turn on "{{avoid.label}}" for the route, and start navigating.']
  translations: {zh: ["在路标地图里开始驾车导航去公司，途经{{place.name}}，并打开“{{avoid.label}}”"]}
  apps: [maps]
  difficulty: L3
  parameters:
    work: {state: apps.maps.work}
    place: {state: apps.maps.places, where: {category: {in: [fuel, cafe, pharmacy]}}}
    avoid: {choices: [{code: tolls, label: Avoid tolls}, {code: highways, label: Avoid highways}]}
  checks:
    - {state: apps.maps.navigation.destination, equals: "{{work}}"}
    - {state: apps.maps.navigation.mode, equals: drive}
    - {state: apps.maps.navigation.stops, equals: ["{{place.name}}"]}
    - {state: apps.maps.navigation.avoid, equals: ["{{avoid.code}}"]}
  goal_screen: maps/navigation
  solution:
    - tap: Waymark
    - tap: {id: saved}
    - tap: {id: go, text: Work}
    - tap: {id: mode, text: Drive}
    - tap: {id: stop}
    - type: "{{place.name}}"
    - tap: {id: spot, text: "{{place.name}}"}
    - tap: {id: options}
    - tap: {id: avoid, text: "{{avoid.label}}"}
    - tap: {id: done}
    - tap: {id: start}

- id: maps-place-to-contacts
  instruction: Look up the phone number of {{place.name}} in Waymark, and save it in Contacts as a new contact named "{{place.name}}"
  wordings: ['Add "{{place.name}}" to Contacts, with the phone number that Waymark lists for it']
  translations: {zh: ["在路标地图里查到{{place.name}}的电话，在通讯录里新建联系人“{{place.name}}”并存入这个号码"]}
  apps: [maps, contacts]
  difficulty: L3
  parameters:
    place: {state: apps.maps.places, where: {category: {in: [pharmacy, gym, hotel, grocery]}}}
  checks:
    - {state: apps.contacts.people, contains: {name: "{{place.name}}"}}
    - {state: apps.contacts.people, contains: {name: "{{place.name}}", phone: "{{place.phone}}"}}
  goal_screen: contacts/person
  solution:
    - tap: Waymark
    - tap: {id: search}
    - type: "{{place.name}}"
    - tap: {id: place, text: "{{place.name}}"}
    - see: {id: copy, text: "{{place.phone}}"}
    - press: home
    - tap: Contacts
    - tap: {id: create}
    - type: "{{place.name}}"
    - tap: {id: phone}
    - type: "{{place.phone}}"
    - tap: {id: save}

- id: maps-walk-to-event
  instruction: Find where "{{title}}" takes place in Calendar. How long does Waymark say it takes to walk there from where I am?
  wordings: ['Calendar has the place of "{{title}}". Check in Waymark how long the walk there is from my location.']
  translations: {zh: ["在日历里查一下“{{title}}”的地点，再看看路标地图显示从我的位置步行过去要多久"]}
  apps: [maps, calendar]
  difficulty: L3
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    start: {calc: "{{today}} + 86400 + 16 * 3600"}
    end: {calc: "{{start}} + 3600"}
    title: {choices: [Catch-up with old classmates, Meet the photographer, Sketching club]}
    place: {state: apps.maps.places, where: {category: {in: [cafe, museum, park]}, metres: {above: 300}}}
    length: {calc: "({{place.metres}} + 79) // 80", format: span}
  setup:
    - state:
        apps.calendar.events.+: {title: "{{title}}", start_at: "{{start}}", end_at: "{{end}}", place: "{{place.name}}"}
  checks:
    - {answer: "{{length}}", label: Walking time, type: duration}
  goal_screen: maps/directions
  solution:
    - tap: Calendar
    - tap: {id: search}
    - type: "{{title}}"
    - tap: {id: event, has: "{{title}}"}
    - see: {has: "{{place.name}}"}
    - press: home
    - tap: Waymark
    - tap: {id: search}
    - type: "{{place.name}}"
    - tap: {id: place, text: "{{place.name}}"}
    - tap: {id: directions}
    - tap: {id: mode, text: Walk}
    - see: {id: summary, text: "{{length}}"}

- id: maps-prune-list
  instruction: Take the lowest-rated place off my Waymark list "{{list.name}}", and tell me which places are left on it
  wordings: ['In Waymark, remove from "{{list.name}}" the place with the worst rating. Which ones remain?']
  translations: {zh: ["把路标地图“{{list.name}}”清单里评分最低的地点移除，并告诉我清单里还剩哪些地点"]}
  apps: [maps]
  parameters:
    list: {state: apps.maps.lists, where: {places: {size: {at_least: 3}}}}
    worst: {state: apps.maps.places, where: {name: {in: "{{list.places}}"}}, least: rating}
    others: {state: "apps.maps.lists.{{list.id}}.places", where: {not: "{{worst.name}}"}, take: every}
  checks:
    - {state: "apps.maps.lists.{{list.id}}.places", lacks: "{{worst.name}}"}
    - {answer: "{{others}}", label: Places left, repeat: set}
  goal_screen: maps/list
  solution:
    - tap: Waymark
    - tap: {id: saved}
    - tap: {id: list, text: "{{list.name}}"}
    - tap: {id: drop, has: "{{worst.name}}"}

- id: maps-rebook-from-mail
  instruction: >-
    {{friend.name}} mailed me "{{subject}}" in Postbird. In Waymark, cancel the reservation that it is about, and reserve again
    at the same restaurant on the same day, with the time and the number of guests from the mail.
  wordings:
    - >-
      Read "{{subject}}" from {{friend.name}} in Postbird, and replace that Waymark reservation: cancel it, and book the same place
      and day for the new time and party size.
  translations: {zh: ["{{friend.name}}在信鸽邮箱里发来一封“{{subject}}”。在路标地图里取消信中提到的订座，再按信里的时间和人数，重新预订同一天的同一家餐厅。"]}
  apps: [maps, mail]
  difficulty: L4
  risk: [deletion]
  parameters:
    now: {state: os.time}
    booking: {state: apps.maps.bookings, key: place, where: {day: {above: "{{now}}"}}}
    date: {calc: "{{booking.day}}", format: date}
    friend: {state: apps.contacts.people}
    guests: {range: [3, 6], where: {not: "{{booking.guests}}"}}
    added: {range: [3, 8], where: {at_most: "{{guests}}"}, take: every}
    slot: {choices: ["18:00", "18:30", "19:00", "19:30", "20:00", "20:30"], where: {not: "{{booking.slot}}"}}
    subject: {choices: [Change of dinner plans, About our table]}
    words: {choices: [{lead: "Could you change our reservation?", place: Restaurant, time: New time, guests: Guests}]}
  setup:
    - state:
        apps.mail.mails.+:
          sender: "{{friend.name}}"
          address: "{{friend.email}}"
          subject: "{{subject}}"
          body: "{{words.lead}}\n\n{{words.place}}: {{booking.place}}\n{{words.time}}: {{slot}}\n{{words.guests}}: {{guests}}"
          time: "{{now}}"
  checks:
    - {state: "apps.maps.bookings.{{booking.id}}.status", equals: cancelled}
    - state: apps.maps.bookings
      contains: {place: "{{booking.place}}", day: "{{booking.day}}", slot: "{{slot}}", guests: "{{guests}}", status: booked}
  goal_screen: maps/booking
  solution:
    - tap: Postbird
    - tap: {id: mail, has: "{{subject}}"}
    - see: {has: "{{slot}}"}
    - press: home
    - tap: Waymark
    - tap: {id: you}
    - tap: {id: bookings}
    - tap: {id: booking, text: "{{booking.place}}"}
    - tap: {id: cancel}
    - tap: {id: enter}
    - press: back
    - press: back
    - tap: {id: explore}
    - tap: {id: search}
    - type: "{{booking.place}}"
    - tap: {id: place, text: "{{booking.place}}"}
    - tap: {id: book}
    - {for_each: added, do: [{tap: {id: more}}]}
    - tap: {id: day, text: "{{date}}"}
    - tap: {id: slot, text: "{{slot}}"}
    - tap: {id: reserve}

- id: maps-travel-settings
  instruction: Set Waymark to show distances in miles, and make "{{way.label}}" my usual way to travel
  wordings: ['In the settings of Waymark, choose miles as the unit and "{{way.label}}" as the usual way to travel']
  translations: {zh: ["把路标地图的距离单位改成英里，默认出行方式改成“{{way.label}}”"]}
  apps: [maps]
  parameters:
    usual: {state: apps.maps.settings.mode}
    way:
      choices: [{code: walk, label: Walk}, {code: bike, label: Bike}, {code: transit, label: Transit}, {code: drive, label: Drive}]
      where: {code: {not: "{{usual}}"}}
  checks:
    - {state: apps.maps.settings.units, equals: miles}
    - {state: apps.maps.settings.mode, equals: "{{way.code}}"}
  goal_screen: maps/settings
  solution:
    - tap: Waymark
    - tap: {id: you}
    - tap: {id: settings}
    - tap: {id: units, text: Miles}
    - tap: {id: mode, text: "{{way.label}}"}

- id: maps-hotel-to-note
  instruction: Find the best-rated hotel in Waymark, and save a new note in Notes titled "{{title}}" that holds its address
  wordings: ['Make a note called "{{title}}" in Notes with the address of the hotel that has the highest rating in Waymark']
  translations: {zh: ["在路标地图里找到评分最高的酒店，在笔记里新建一条标题为“{{title}}”的笔记，写上它的地址"]}
  apps: [maps, notes]
  difficulty: L3
  parameters:
    place: {state: apps.maps.places, where: {category: hotel}, most: rating}
    title: {choices: [Where the guests stay, Hotel for the wedding, Conference hotel]}
    others: {state: apps.maps.places, where: {category: hotel, id: {not: "{{place.id}}"}}, take: every}
  checks:
    - {state: apps.notes.notes, contains: {title: "{{title}}", text: {has: "{{place.address}}"}, binned: false}}
    - {state: apps.notes.notes, lacks: {title: "{{title}}", text: {has: "{{others.address}}"}}, for_each: others}
  goal_screen: notes/note
  solution:
    - tap: Waymark
    - tap: {id: more}
    - tap: {id: category, text: Hotels}
    - tap: {id: sort}
    - tap: {id: order, text: Rating}
    - tap: {id: place, text: "{{place.name}}"}
    - tap: {id: share}
    - tap: {id: share, text: Notes}
    - tap: {id: title, role: field}
    - tap: {id: clear}
    - type: "{{title}}"
    - tap: {id: save}
