- id: trains-remove-passenger
  instruction: Remove the passenger of type {{age.label}} from my saved passengers in Railbird
  wordings: ["One of my Railbird passengers has the type {{age.label}}. Take them off the list."]
  translations: {zh: ["在飞燕火车票里，把旅客类型为{{age.label}}的那位乘车人移除"]}
  apps: [trains]
  difficulty: L2
  risk: [deletion]
  parameters:
    age: {choices: [{code: child, label: Child}, {code: student, label: Student}, {code: senior, label: Senior}]}
    person: {state: apps.trains.passengers, where: {age: "{{age.code}}"}}
  checks:
    - {state: apps.trains.passengers, lacks: {id: "{{person.id}}"}}
  goal_screen: trains/passengers
  solution:
    - tap: Railbird
    - tap: {id: account}
    - tap: {id: passengers}
    - tap: {id: person, text: "{{person.name}}"}
    - tap: {id: remove}
    - tap: {id: enter}

- id: trains-refund-quote
  instruction: How much would Railbird give back today for the upcoming ticket to {{ticket.destination}}? Don't refund it.
  wordings: ["Without cancelling anything, find out what I would get back, after the fee, for the upcoming Railbird ticket to {{ticket.destination}}"]
  translations: {zh: ["如果今天退掉飞燕火车票里去{{ticket.destination}}的未出行车票，能退回多少钱？先不要退。"]}
  apps: [trains]
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    week: {calc: "{{today}} + 8 * 86400"}
    ticket: {state: apps.trains.tickets, key: destination, where: {day: {above: "{{today}}", below: "{{week}}"}}}
    back: {calc: "{{ticket.price}} - {{ticket.price}} // 10", format: amount}
  checks:
    - {answer: "{{back}}", label: Amount returned, type: number}
  goal_screen: trains/refund
  solution:
    - tap: Railbird
    - tap: {id: trips}
    - tap: {id: ticket, has: "{{ticket.code}}"}
    - tap: {id: refund}
    - see: {id: fact, has: "{{back}}"}

- id: trains-quiet-seat
  instruction: In Railbird, change the seat on the upcoming ticket to {{ticket.destination}} to any {{side.words}} in the quiet coach
  wordings: ["Find a free {{side.words}} in the quiet coach for the upcoming Railbird trip to {{ticket.destination}}, and move that ticket there"]
  translations: {zh: ["在飞燕火车票里，把去{{ticket.destination}}的未出行车票换到静音车厢的任意一个{{side.words}}"]}
  apps: [trains]
  difficulty: L2
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    ticket: {state: apps.trains.tickets, key: destination, where: {day: {above: "{{today}}"}, coach: {in: [3, 4]}}}
    side:
      choices: [{code: window, label: Window, words: window seat}, {code: aisle, label: Aisle, words: aisle seat}]
      where: {code: {not: "{{ticket.position}}"}}
  checks:
    - {state: "apps.trains.tickets.{{ticket.id}}.coach", equals: 5}
    - {state: "apps.trains.tickets.{{ticket.id}}.position", equals: "{{side.code}}"}
  expected_changes: ["apps.trains.tickets.{{ticket.id}}.seat"]
  goal_screen: trains/ticket
  solution:
    - tap: Railbird
    - tap: {id: trips}
    - tap: {id: ticket, has: "{{ticket.code}}"}
    - tap: {id: reseat}
    - tap: {id: coach, has: "5"}
    - see: {id: coach_note, text: Quiet coach}
    - tap: {id: seat, detail: "{{side.label}}"}
    - tap: {id: confirm}

- id: trains-last-departure
  instruction: See at which station the upcoming Railbird trip to {{ticket.destination}} starts. On its departure board, when is tomorrow's last train scheduled to leave, and from which platform?
  wordings: ["Check tomorrow's Railbird departures for the station that the upcoming ticket to {{ticket.destination}} leaves from. Give me the scheduled time and the platform of the very last train"]
  translations: {zh: ["看看飞燕火车票里去{{ticket.destination}}的未出行车票从哪站出发。那一站的车站大屏上，明天的末班车计划几点发车，在几站台？"]}
  apps: [trains]
  difficulty: L2
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    ticket: {state: apps.trains.tickets, key: destination, where: {day: {above: "{{today}}"}}}
    last: {state: world.trains.timetable, where: {origin: "{{ticket.origin}}"}, most: departs, take: every}
    time: {calc: "{{last.0.departs}}", format: time}
    rivals:
      state: world.trains.timetable
      where: {origin: "{{ticket.origin}}", departs: "{{last.0.departs}}", train: {not: "{{last.0.train}}"}}
      take: count
      must: {below: 1}
  checks:
    - {answer: "{{time}}", label: Departure time, type: time}
    - {answer: "{{last.0.platform}}", label: Platform, type: number}
  goal_screen: trains/board
  solution:
    - tap: Railbird
    - tap: {id: trips}
    - see: {id: ticket, has: "{{ticket.code}}"}
    - tap: {id: board}
    - tap: {id: station}
    - tap: {id: station, text: "{{ticket.origin}}"}
    - tap: {id: day, text: Tomorrow}
    - see: {id: train, text: "{{last.0.train}}", has: "{{time}}"}

- id: trains-treat-someone
  instruction: >-
    In Railbird, buy one first-class ticket for {{person.name}}, not me, on train {{route.train}} from {{route.origin}} to
    {{route.destination}} on {{date}}. Add the extra "{{extra.label}}" and use my saved card.
  wordings:
    - >-
      {{person.name}} is travelling alone from {{route.origin}} to {{route.destination}} on {{date}}. Book them first class on
      {{route.train}} in Railbird, with "{{extra.label}}", on my saved card.
  translations: {zh: ["在飞燕火车票里只给{{person.name}}（不含我）买一张{{date}}{{route.origin}}到{{route.destination}}的 {{route.train}} 次一等座，加上“{{extra.label}}”，用已绑定的银行卡支付"]}
  apps: [trains]
  difficulty: L3
  risk: [purchase]
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    ahead: {range: [2, 20]}
    day: {calc: "{{today}} + {{ahead}} * 86400"}
    date: {calc: "{{day}}", format: date}
    me: {state: apps.trains.passengers, where: {id: p0}}
    person: {state: apps.trains.passengers, where: {id: {not: p0}}}
    route: {state: world.trains.timetable, key: origin, where: {first: {above: 0}}}
    held_route: {state: apps.trains.tickets, where: {leg: "{{route.id}}"}, take: count, must: {below: 1}}
    extra:
      choices:
        - {code: meal, label: Meal at your seat}
        - {code: luggage, label: Extra luggage}
        - {code: insurance, label: Travel insurance}
  checks:
    - {state: apps.trains.tickets, contains: {leg: "{{route.id}}", day: "{{day}}", passenger: "{{person.name}}"}}
    - state: apps.trains.tickets
      contains: {leg: "{{route.id}}", day: "{{day}}", passenger: "{{person.name}}", cabin: first, extras: ["{{extra.code}}"], method: card, status: booked}
  goal_screen: trains/booked
  solution:
    - tap: Railbird
    - tap: {id: origin}
    - tap: {id: station, text: "{{route.origin}}"}
    - tap: {id: destination}
    - tap: {id: station, text: "{{route.destination}}"}
    - tap: {id: date}
    - tap: {id: day, detail: "{{date}}"}
    - tap: {id: search}
    - tap: {id: train, text: "{{route.train}}"}
    - tap: {id: cabin, text: First class}
    - tap: {id: person, text: "{{me.name}}"}
    - tap: {id: person, text: "{{person.name}}"}
    - tap: {id: extra, text: "{{extra.label}}"}
    - tap: {id: pay}
    - tap: {id: buy}

- id: trains-new-id-from-note
  instruction: My note "{{title}}" in Notes says whose ID has changed. Give that passenger the new ID number in Railbird.
  wordings: ['Update a Railbird passenger''s ID number from what I wrote in Notes under "{{title}}"']
  translations: {zh: ["我的笔记“{{title}}”里记着谁换了证件。在飞燕火车票里把这位乘车人的证件号码改成新的。"]}
  apps: [trains, notes]
  difficulty: L3
  parameters:
    now: {state: os.time}
    person: {state: apps.trains.passengers, where: {id: {not: p0}}}
    number: {range: [5830100, 5830999]}
    title: {choices: [Renewed passport, Travel papers]}
    old: {choices: [Old number]}
    new: {choices: [New number]}
  setup:
    - state:
        apps.notes.notes.+:
          title: "{{title}}"
          text: "{{person.name}}\n{{old}}: {{person.document}}\n{{new}}: M{{number}}"
          edited_at: "{{now}}"
  checks:
    - {state: "apps.trains.passengers.{{person.id}}.document", equals: "M{{number}}"}
  goal_screen: trains/passengers
  solution:
    - tap: Notes
    - tap: {id: note, has: "{{title}}"}
    - see: {has: "M{{number}}"}
    - press: home
    - tap: Railbird
    - tap: {id: account}
    - tap: {id: passengers}
    - tap: {id: person, text: "{{person.name}}"}
    - tap: {id: document}
    - tap: {id: clear}
    - type: M{{number}}
    - tap: {id: save}

- id: trains-drop-out
  instruction: >-
    {{friend.name}} has stopped travelling with me. In Railbird, refund their upcoming ticket and remove them from my passengers.
    Then text them in Messages only the amount that came back, as a number like 12.50.
  wordings:
    - >-
      Refund the upcoming Railbird ticket of {{friend.name}}, delete them as a passenger, and send them a text in Messages
      that holds just the sum refunded, written like 12.50.
  translations: {zh: ["{{friend.name}}不再和我一起出行了。在飞燕火车票里退掉这位乘车人未出行的车票，并将其移除，然后发短信告诉对方退回的金额，只写数字，格式如 12.50。"]}
  apps: [trains, messages]
  difficulty: L4
  risk: [deletion]
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    me: {state: apps.trains.passengers, where: {id: p0}}
    week: {calc: "{{today}} + 8 * 86400"}
    ticket:
      state: apps.trains.tickets
      where: {day: {above: "{{today}}", below: "{{week}}"}, passenger: {not: "{{me.name}}"}}
    theirs:
      state: apps.trains.tickets
      where: {day: {above: "{{today}}"}, passenger: "{{ticket.passenger}}"}
      take: count
      must: {below: 2}
    friend: {state: apps.messages.threads, where: {name: "{{ticket.passenger}}"}}
    back: {calc: "{{ticket.price}} - {{ticket.price}} // 10", format: amount}
  checks:
    - {state: "apps.trains.tickets.{{ticket.id}}.status", equals: refunded}
    - {state: apps.trains.passengers, lacks: {name: "{{friend.name}}"}}
    - {state: apps.messages.messages, contains: {phone: "{{friend.phone}}", sent: true, text: "{{back}}"}}
  expected_changes: ["apps.trains.tickets.{{ticket.id}}.refund"]
  goal_screen: messages/chat
  solution:
    - tap: Railbird
    - tap: {id: trips}
    - tap: {id: ticket, has: "{{ticket.code}}"}
    - tap: {id: refund}
    - see: {id: fact, has: "{{back}}"}
    - tap: {id: enter}
    - press: back
    - tap: {id: account}
    - tap: {id: passengers}
    - tap: {id: person, text: "{{friend.name}}"}
    - tap: {id: remove}
    - tap: {id: enter}
    - press: home
    - tap: Messages
    - tap: {id: thread, text: "{{friend.name}}"}
    - tap: {id: message, role: field}
    - type: "{{back}}"
    - tap: {id: send}

- id: trains-stops-between
  instruction: In Railbird, where does the train of the upcoming ticket to {{ticket.destination}} stop on the way? List those stations in order, without the two that the ticket names.
  wordings: ["Look up in Railbird the stations between the two ends of the upcoming trip to {{ticket.destination}}, in the order in which its train reaches them"]
  translations: {zh: ["飞燕火车票里去{{ticket.destination}}的那张未出行车票，列车中途经停哪些站？按顺序列出，不含车票上的出发站和到达站。"]}
  apps: [trains]
  difficulty: L2
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    ticket: {state: apps.trains.tickets, key: destination, where: {day: {above: "{{today}}"}}}
    route: {state: world.trains.timetable, where: {id: "{{ticket.leg}}"}}
    stops:
      state: world.trains.timetable
      where: {train: "{{route.train}}", origin: "{{route.origin}}", arrives: {below: "{{route.arrives}}"}}
      least: arrives
      field: destination
      take: every
      must: {size: {at_least: 2}}
  checks:
    - {answer: "{{stops}}", label: Stops, repeat: sequence}
  goal_screen: trains/train
  solution:
    - tap: Railbird
    - tap: {id: trips}
    - see: {id: ticket, has: "{{ticket.code}}"}
    - tap: {id: home}
    - tap: {id: origin}
    - tap: {id: station, text: "{{route.origin}}"}
    - tap: {id: destination}
    - tap: {id: station, text: "{{route.destination}}"}
    - tap: {id: search}
    - tap: {id: train, text: "{{route.train}}"}
    - {for_each: stops, do: [{see: {id: stop, text: "{{stops}}"}}]}

- id: trains-add-extra
  instruction: Add "{{extra.label}}" to the upcoming Railbird ticket to {{ticket.destination}}, and tell me the ticket's price afterwards
  wordings: ['In Railbird, buy the extra "{{extra.label}}" for the upcoming trip to {{ticket.destination}}. What does the ticket come to with it?']
  translations: {zh: ["在飞燕火车票里给去{{ticket.destination}}的未出行车票加购“{{extra.label}}”，并告诉我加购后的票价"]}
  apps: [trains]
  difficulty: L2
  risk: [purchase]
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    ticket: {state: apps.trains.tickets, key: destination, where: {day: {above: "{{today}}"}, extras: {size: 0}}}
    extra:
      choices:
        - {code: bike, label: Bike space, cents: 500}
        - {code: meal, label: Meal at your seat, cents: 900}
        - {code: luggage, label: Extra luggage, cents: 350}
    price: {calc: "{{ticket.price}} + {{extra.cents}}", format: amount}
  checks:
    - {state: "apps.trains.tickets.{{ticket.id}}.extras", contains: "{{extra.code}}"}
    - {answer: "{{price}}", label: Price, type: number}
  expected_changes: ["apps.trains.tickets.{{ticket.id}}.price"]
  goal_screen: trains/ticket
  solution:
    - tap: Railbird
    - tap: {id: trips}
    - tap: {id: ticket, has: "{{ticket.code}}"}
    - tap: {id: extras}
    - tap: {id: extra, text: "{{extra.label}}"}
    - tap: {id: buy}
    - see: {id: fact, has: "{{price}}"}

- id: trains-text-later-arrival
  instruction: A Railbird notification says that track works will delay a trip. Work out when it will now arrive, and text {{friend.name}} just that time, as HH:MM, in Messages
  wordings: ["Add the delay in Railbird's notification about track works to the arrival time on that ticket. Send {{friend.name}} only the new time, as HH:MM, in Messages"]
  translations: {zh: ["飞燕火车票发来通知，说有趟行程因线路施工会晚点。算出晚点后的到达时间，用短信发给{{friend.name}}，只写时间（格式 HH:MM）"]}
  apps: [trains, messages]
  difficulty: L2
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    ticket: {state: apps.trains.tickets, key: destination, where: {day: {above: "{{today}}"}}}
    friend: {state: apps.messages.threads}
    minutes: {choices: [15, 25, 35, 40, 45, 50]}
    delay: {calc: "{{minutes}}", format: span}
    planned: {calc: "{{ticket.arrives_at}}", format: time}
    time: {calc: "{{ticket.arrives_at}} + {{minutes}} * 60", format: time}
    title: {choices: [Track works on your trip]}
    lead: {choices: [Arrival delayed by]}
  setup:
    - state:
        os.notifications.+: {app: trains, screen: ticket, subject: "{{ticket.id}}", title: "{{title}}", text: "{{lead}} {{delay}}"}
  checks:
    - {state: apps.messages.messages, contains: {phone: "{{friend.phone}}", sent: true, text: "{{time}}"}}
  via_screens: [trains/ticket]
  goal_screen: messages/chat
  solution:
    - press: shade
    - tap: {id: notification, text: "{{title}}", has: "{{delay}}"}
    - see: {has: "{{planned}}"}
    - press: home
    - tap: Messages
    - tap: {id: thread, text: "{{friend.name}}"}
    - tap: {id: message, role: field}
    - type: "{{time}}"
    - tap: {id: send}
