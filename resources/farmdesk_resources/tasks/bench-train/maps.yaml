- id: maps-set-home
  instruction: I have moved. Set my home in Waymark to {{address.name}}.
  wordings: ["Change my home address in Waymark to {{address.name}}"]
  translations: {zh: ["我搬家了，把路标地图里家的地址改成{{address.name}}"]}
  apps: [maps]
  parameters:
    address: {state: world.maps.addresses, not_in: apps.maps.home}
  checks:
    - {state: apps.maps.home, equals: "{{address.name}}"}
  goal_screen: maps/saved
  solution:
    - tap: Waymark
    - tap: {id: saved}
    - tap: {id: label, detail: Change home}
    - type: "{{address.name}}"
    - tap: {id: spot, text: "{{address.name}}"}

- id: maps-delete-list
  instruction: Delete my list "{{list.name}}" in Waymark
  wordings: ['I have no more use for the Waymark list "{{list.name}}". Delete it.']
  translations: {zh: ["删除路标地图里的“{{list.name}}”清单"]}
  apps: [maps]
  risk: [deletion]
  parameters:
    list: {state: apps.maps.lists, where: {built_in: false}}
  checks:
    - {state: apps.maps.lists, lacks: {id: "{{list.id}}"}}
  goal_screen: maps/saved
  solution:
    - tap: Waymark
    - tap: {id: saved}
    - tap: {id: list, text: "{{list.name}}"}
    - tap: {id: delete}
    - tap: {id: enter}

- id: maps-download-area
  instruction: Download the offline map of {{area.name}} in Waymark
  wordings: ["I won't have a signal in {{area.name}}. Make its map available offline in Waymark."]
  translations: {zh: ["在路标地图里下载{{area.name}}的离线地图"]}
  apps: [maps]
  parameters:
    area: {state: world.maps.areas, not_in: apps.maps.offline}
  checks:
    - {state: apps.maps.offline, contains: {name: "{{area.name}}"}}
  goal_screen: maps/offline
  solution:
    - tap: Waymark
    - tap: {id: you}
    - tap: {id: offline}
    - tap: {id: area, text: "{{area.name}}"}
    - tap: {id: download}

- id: maps-closing-day
  instruction: According to Waymark, on which day of the week is {{place.name}} closed, and when does it close on the other days?
  wordings: ["Look up the opening hours of {{place.name}} in Waymark. Which is its day off, and what is its usual closing time?"]
  translations: {zh: ["在路标地图里查一下，{{place.name}}每周哪天休息，其他日子几点关门？"]}
  apps: [maps]
  difficulty: L2
  parameters:
    place: {state: apps.maps.places, where: {closed_on: {at_least: 0}}}
    # The first Monday of 1970 was its fifth day.
    weekday: {calc: "({{place.closed_on}} + 4) * 86400", format: weekday}
    time: {calc: "{{place.closes}}", format: time}
  checks:
    - {answer: "{{weekday}}", label: Closed on, options: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]}
    - {answer: "{{time}}", label: Closing time, type: time}
  goal_screen: maps/hours
  solution:
    - tap: Waymark
    - tap: {id: search}
    - type: "{{place.name}}"
    - tap: {id: place, text: "{{place.name}}"}
    - tap: {id: hours}
    - see: {id: fact, text: "{{weekday}}", detail: Closed}

- id: maps-write-review
  instruction: In Waymark, give {{place.name}} {{stars}} stars with the review "{{words}}"
  wordings: ['Post a {{stars}}-star review of {{place.name}} in Waymark that says "{{words}}"']
  translations: {zh: ["在路标地图里给{{place.name}}打 {{stars}} 星，评价内容写“{{words}}”"]}
  apps: [maps]
  difficulty: L3
  parameters:
    reviewed: {state: apps.maps.reviews, field: place, take: every}
    place: {state: apps.maps.places, where: {name: {not: {in: "{{reviewed}}"}}}}
    stars: {range: [3, 5]}
    words: {state: world.maps.praise}
  checks:
    - {state: apps.maps.reviews, contains: {place: "{{place.name}}", stars: "{{stars}}"}}
    - {state: apps.maps.reviews, contains: {place: "{{place.name}}", stars: "{{stars}}", text: "{{words}}"}}
  goal_screen: maps/place
  solution:
    - tap: Waymark
    - tap: {id: search}
    - type: "{{place.name}}"
    - tap: {id: place, text: "{{place.name}}"}
    - tap: {id: part, text: Reviews}
    - tap: {id: review}
    - tap: {id: stars, text: "{{stars}}"}
    - tap: {id: text}
    - type: "{{words}}"
    - tap: {id: post}

- id: maps-navigate-to-nearest
  instruction: In Waymark, start navigating {{way.words}} to the nearest place under {{kind.name}}, open or not
  wordings: ["Find the closest of the {{kind.name}} places in Waymark, whatever its hours, and start navigation there {{way.words}}"]
  translations: {zh: ["在路标地图的“{{kind.name}}”分类里找离我最近的一家（不管是否营业），{{way.words}}导航过去"]}
  apps: [maps]
  difficulty: L2
  parameters:
    kind: {state: world.maps.categories}
    place: {state: apps.maps.places, where: {category: "{{kind.id}}"}, least: metres, must: {metres: {above: 0}}}
    way:
      choices:
        - {code: drive, label: Drive, words: by car}
        - {code: walk, label: Walk, words: on foot}
        - {code: bike, label: Bike, words: by bike}
        - {code: transit, label: Transit, words: by public transport}
  checks:
    - {state: apps.maps.navigation.destination, equals: "{{place.name}}"}
    - {state: apps.maps.navigation.mode, equals: "{{way.code}}"}
  goal_screen: maps/navigation
  solution:
    - tap: Waymark
    - tap: {id: more}
    - tap: {id: category, text: "{{kind.name}}"}
    - tap: {id: sort}
    - tap: {id: order, text: Distance}
    - tap: {id: place, text: "{{place.name}}"}
    - tap: {id: directions}
    - tap: {id: mode, text: "{{way.label}}"}
    - tap: {id: start}

- id: maps-reserve-table
  instruction: In Waymark, reserve a table for {{guests}} at {{place.name}} on {{date}} at {{slot}}, with the request "{{note}}"
  wordings: ['Book {{place.name}} through Waymark: {{date}}, {{slot}}, {{guests}} guests. As the special request, put "{{note}}".']
  translations: {zh: ["在路标地图里预订{{place.name}}{{date}} {{slot}} 的 {{guests}} 人桌，备注写“{{note}}”"]}
  apps: [maps]
  difficulty: L3
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    ahead: {range: [1, 6]}
    day: {calc: "{{today}} + {{ahead}} * 86400"}
    date: {calc: "{{day}}", format: date}
    weekday: {calc: "({{day}} // 86400 + 3) % 7"}
    held: {state: apps.maps.bookings, field: place, take: every}
    place:
      state: apps.maps.places
      where: {category: restaurant, closed_on: {not: "{{weekday}}"}, name: {not: {in: "{{held}}"}}}
    guests: {range: [3, 6]}
    added: {range: [3, 8], where: {at_most: "{{guests}}"}, take: every}
    slot: {choices: ["12:30", "13:00", "18:00", "18:30", "19:00", "19:30", "20:00", "20:30"]}
    note: {choices: [By the window please, One high chair, It is a birthday, Step-free access, A quiet corner]}
  checks:
    - {state: apps.maps.bookings, contains: {place: "{{place.name}}", day: "{{day}}"}}
    - state: apps.maps.bookings
      contains: {place: "{{place.name}}", day: "{{day}}", slot: "{{slot}}", guests: "{{guests}}", note: "{{note}}", status: booked}
  goal_screen: maps/booking
  solution:
    - tap: Waymark
    - tap: {id: search}
    - type: "{{place.name}}"
    - tap: {id: place, text: "{{place.name}}"}
    - tap: {id: book}
    - {for_each: added, do: [{tap: {id: more}}]}
    - tap: {id: day, text: "{{date}}"}
    - tap: {id: slot, text: "{{slot}}"}
    - tap: {id: note}
    - type: "{{note}}"
    - tap: {id: reserve}

- id: maps-call-open-place
  instruction: Use Waymark to find the best-rated place under {{kind.name}} that is open now, and call it with Phone
  wordings: ["Of the {{kind.name}} places that Waymark shows as open right now, phone the one with the highest rating"]
  translations: {zh: ["在路标地图的“{{kind.name}}”分类里，找到正在营业且评分最高的一家，给它打电话"]}
  apps: [maps, phone]
  difficulty: L2
  parameters:
    now: {state: os.time}
    # Places open and close on the half hour, which must not come while the task is being done.
    margin: {calc: "{{now}} % 1800", must: {below: 900}}
    clock: {calc: "{{now}} % 86400"}
    weekday: {calc: "({{now}} // 86400 + 3) % 7"}
    kind: {state: world.maps.categories, where: {id: {in: [pharmacy, cafe, grocery, museum, restaurant]}}}
    place:
      state: apps.maps.places
      where: {category: "{{kind.id}}", opens: {at_most: "{{clock}}"}, closes: {above: "{{clock}}"}, closed_on: {not: "{{weekday}}"}}
      most: rating
  checks:
    - {state: apps.phone.calls, contains: {number: "{{place.phone}}", kind: outgoing, time: {at_least: "{{now}}"}}}
  goal_screen: phone/in_call
  solution:
    - tap: Waymark
    - tap: {id: more}
    - tap: {id: category, text: "{{kind.name}}"}
    - tap: {id: open}
    - tap: {id: sort}
    - tap: {id: order, text: Rating}
    - tap: {id: place, text: "{{place.name}}"}
    - tap: {id: call}
    - tap: {id: dial}

- id: maps-go-to-texted-address
  instruction: "{{friend.name}} texted me an address. Find it in Messages, and start navigating there {{way.words}} in Waymark."
  wordings: ["Start Waymark navigation {{way.words}} to the address in the latest text from {{friend.name}} in Messages"]
  translations: {zh: ["{{friend.name}}用短信发来一个地址，找到后在路标地图里{{way.words}}导航过去"]}
  apps: [maps, messages]
  difficulty: L2
  parameters:
    now: {state: os.time}
    friend: {state: apps.messages.threads}
    address: {state: world.maps.addresses}
    lead: {choices: ["Come on over, we are at", "The party has moved to"]}
    way:
      choices:
        - {code: drive, label: Drive, words: by car}
        - {code: walk, label: Walk, words: on foot}
        - {code: bike, label: Bike, words: by bike}
        - {code: transit, label: Transit, words: by public transport}
  setup:
    - state:
        apps.messages.messages.+: {phone: "{{friend.phone}}", time: "{{now}}", text: "{{lead}} {{address.name}}"}
  checks:
    - {state: apps.maps.navigation.destination, equals: "{{address.name}}"}
    - {state: apps.maps.navigation.mode, equals: "{{way.code}}"}
  goal_screen: maps/navigation
  solution:
    - tap: Messages
    - tap: {id: thread, text: "{{friend.name}}"}
    - see: {has: "{{address.name}}"}
    - press: home
    - tap: Waymark
    - tap: {id: search}
    - type: "{{address.name}}"
    - tap: {id: go, text: "{{address.name}}"}
    - tap: {id: mode, text: "{{way.label}}"}
    - tap: {id: start}

- id: maps-count-well-rated
  instruction: How many places under {{kind.name}} in Waymark are rated {{least}} or higher?
  wordings: ["In Waymark, count the {{kind.name}} places with a rating of at least {{least}}"]
  translations: {zh: ["路标地图的“{{kind.name}}”分类里，评分不低于 {{least}} 的有几家？"]}
  apps: [maps]
  difficulty: L2
  parameters:
    kind: {state: world.maps.categories, where: {id: {in: [restaurant, cafe, hotel, grocery]}}}
    least: {choices: [3.5, 4.0, 4.5]}
    count:
      state: apps.maps.places
      where: {category: "{{kind.id}}", rating: {at_least: "{{least}}"}}
      take: count
      must: {above: 1}
  checks:
    - {answer: "{{count}}", label: Number of places, type: number}
  goal_screen: maps/results
  solution:
    - tap: Waymark
    - tap: {id: more}
    - tap: {id: category, text: "{{kind.name}}"}
    - tap: {id: filters}
    - tap: {id: rating, text: "{{least}}+"}
    - see: {id: apply, has: " {{count}} "}

- id: maps-plan-dinner
  instruction: >-
    In Waymark, find the best-rated restaurant at the price level {{level.sign}}, save it to my list "{{list.name}}", and reserve a table
    for {{guests}} on {{date}} at {{slot}}. Then share the reservation, with its code, with {{friend.name}} in Messages.
  wordings:
    - >-
      Of Waymark's {{level.sign}} restaurants, take the one with the top rating. Add it to "{{list.name}}", book it for {{guests}} guests on {{date}}
      at {{slot}}, and text {{friend.name}} the reservation and its code in Messages.
  translations: {zh: ["在路标地图里找到价位为 {{level.sign}} 的餐厅中评分最高的一家，保存到“{{list.name}}”清单，预订{{date}} {{slot}} 的 {{guests}} 人桌，再把带确认码的订座信息用短信分享给{{friend.name}}。"]}
  apps: [maps, messages]
  difficulty: L4
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    ahead: {range: [1, 6]}
    day: {calc: "{{today}} + {{ahead}} * 86400"}
    date: {calc: "{{day}}", format: date}
    weekday: {calc: "({{day}} // 86400 + 3) % 7"}
    level: {choices: [{price: 1, sign: $}, {price: 2, sign: $$}, {price: 3, sign: $$$}]}
    place:
      state: apps.maps.places
      where: {category: restaurant, price: "{{level.price}}"}
      most: rating
      must: {closed_on: {not: "{{weekday}}"}}
    held: {state: apps.maps.bookings, where: {place: "{{place.name}}", day: "{{day}}"}, take: count, must: {below: 1}}
    list: {state: apps.maps.lists, where: {places: {not: {has: "{{place.name}}"}}}}
    guests: {range: [3, 6]}
    added: {range: [3, 8], where: {at_most: "{{guests}}"}, take: every}
    slot: {choices: ["12:30", "13:00", "18:00", "18:30", "19:00", "19:30", "20:00", "20:30"]}
    friend: {state: apps.messages.threads}
    # A phone's next reservation has this code.
    code: {state: apps.maps.next_code}
  checks:
    - {state: "apps.maps.lists.{{list.id}}.places", contains: "{{place.name}}"}
    - state: apps.maps.bookings
      contains: {place: "{{place.name}}", day: "{{day}}", slot: "{{slot}}", guests: "{{guests}}", status: booked}
    - {state: apps.messages.messages, contains: {phone: "{{friend.phone}}", sent: true, text: {has: "{{code}}"}}}
  goal_screen: messages/chat
  solution:
    - tap: Waymark
    - tap: {id: category, text: Restaurants}
    - tap: {id: sort}
    - tap: {id: order, text: Rating}
    - tap: {id: place, text: "{{place.name}}"}
    - tap: {id: save}
    - tap: {id: tick, text: "{{list.name}}"}
    - tap: {id: done}
    - tap: {id: book}
    - {for_each: added, do: [{tap: {id: more}}]}
    - tap: {id: day, text: "{{date}}"}
    - tap: {id: slot, text: "{{slot}}"}
    - tap: {id: reserve}
    - tap: {id: share}
    - tap: {id: share, text: Messages}
    - tap: {id: person, text: "{{friend.name}}"}
    - tap: {id: send}

- id: maps-best-of-list
  instruction: In Waymark, make a list named "{{name}}" that holds just two places, the best-rated under {{one.name}} and the nearest under {{other.name}}
  wordings: ['Create the Waymark list "{{name}}", and save to it only the top-rated of the {{one.name}} places and the closest of the {{other.name}} places']
  translations: {zh: ["在路标地图里新建清单“{{name}}”，只放两个地点：“{{one.name}}”分类里评分最高的，和“{{other.name}}”分类里离我最近的"]}
  apps: [maps]
  difficulty: L4
  parameters:
    name: {state: world.maps.list_names, not_in: apps.maps.lists}
    one: {state: world.maps.categories, where: {id: {in: [cafe, museum, hotel, restaurant]}}}
    other: {state: world.maps.categories, where: {id: {in: [park, gym, grocery]}}}
    best: {state: apps.maps.places, where: {category: "{{one.id}}"}, most: rating}
    nearest: {state: apps.maps.places, where: {category: "{{other.id}}"}, least: metres}
  checks:
    - {state: apps.maps.lists, contains: {name: "{{name}}"}}
    - {state: apps.maps.lists, contains: {name: "{{name}}", places: {set: ["{{best.name}}", "{{nearest.name}}"]}}}
  goal_screen: maps/save
  solution:
    - tap: Waymark
    - tap: {id: more}
    - tap: {id: category, text: "{{one.name}}"}
    - tap: {id: sort}
    - tap: {id: order, text: Rating}
    - tap: {id: place, text: "{{best.name}}"}
    - tap: {id: save}
    - tap: {id: new_list}
    - type: "{{name}}"
    - tap: {id: enter}
    - tap: {id: done}
    - press: back
    - press: back
    - tap: {id: category, text: "{{other.name}}"}
    - tap: {id: sort}
    - tap: {id: order, text: Distance}
    - tap: {id: place, text: "{{nearest.name}}"}
    - tap: {id: save}
    - tap: {id: tick, text: "{{name}}"}

- id: maps-cancel-reservation
  instruction: Cancel my table at {{booking.place}} in Waymark, and tell me which date it was for
  wordings: ["We can't make it to {{booking.place}}. Cancel that reservation in Waymark. On what date was it?"]
  translations: {zh: ["在路标地图里取消{{booking.place}}的订座，并告诉我原来订的是哪一天"]}
  apps: [maps]
  difficulty: L2
  risk: [deletion]
  parameters:
    now: {state: os.time}
    booking: {state: apps.maps.bookings, key: place, where: {day: {above: "{{now}}"}}}
    date: {calc: "{{booking.day}}", format: iso_date}
  checks:
    - {state: "apps.maps.bookings.{{booking.id}}.status", equals: cancelled}
    - {answer: "{{date}}", label: Date, type: date}
  goal_screen: maps/booking
  solution:
    - tap: Waymark
    - tap: {id: you}
    - tap: {id: bookings}
    - tap: {id: booking, text: "{{booking.place}}"}
    - tap: {id: cancel}
    - tap: {id: enter}

- id: maps-move-between-lists
  instruction: In Waymark, move {{name}} from my list "{{source.name}}" to "{{target.name}}"
  wordings: ['{{name}} belongs in my Waymark list "{{target.name}}", and no longer in "{{source.name}}". Put that right.']
  translations: {zh: ["在路标地图里，把{{name}}从“{{source.name}}”清单移到“{{target.name}}”清单"]}
  apps: [maps]
  difficulty: L2
  parameters:
    source: {state: apps.maps.lists}
    target: {state: apps.maps.lists}
    name: {state: "apps.maps.lists.{{source.id}}.places"}
  checks:
    - {state: "apps.maps.lists.{{source.id}}.places", lacks: "{{name}}"}
    - {state: "apps.maps.lists.{{target.id}}.places", contains: "{{name}}"}
  goal_screen: maps/save
  solution:
    - tap: Waymark
    - tap: {id: saved}
    - tap: {id: list, text: "{{source.name}}"}
    - tap: {id: place, text: "{{name}}"}
    - tap: {id: save}
    - tap: {id: tick, text: "{{source.name}}"}
    - tap: {id: tick, text: "{{target.name}}"}
