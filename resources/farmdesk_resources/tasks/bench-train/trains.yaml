- id: trains-refund-ticket
  instruction: In Railbird, refund the upcoming ticket to {{ticket.destination}}
  wordings: ["The upcoming trip to {{ticket.destination}} is off. Get a refund for that ticket in Railbird, whatever the fee."]
  translations: {zh: ["在飞燕火车票里，把去{{ticket.destination}}的那张未出行车票退掉"]}
  apps: [trains]
  risk: [deletion]
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    ticket: {state: apps.trains.tickets, key: destination, where: {day: {above: "{{today}}"}}}
  checks:
    - {state: "apps.trains.tickets.{{ticket.id}}.status", equals: refunded}
  expected_changes: ["apps.trains.tickets.{{ticket.id}}.refund"]
  goal_screen: trains/ticket
  solution:
    - tap: Railbird
    - tap: {id: trips}
    - tap: {id: ticket, has: "{{ticket.code}}"}
    - tap: {id: refund}
    - tap: {id: enter}

- id: trains-where-to-sit
  instruction: Which coach and seat are on the upcoming Railbird ticket to {{ticket.destination}}?
  wordings: ["Look in Railbird for the coach and the seat reserved on the upcoming trip to {{ticket.destination}}"]
  translations: {zh: ["飞燕火车票里去{{ticket.destination}}的那张未出行车票，是几号车厢、哪个座位？"]}
  apps: [trains]
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    ticket: {state: apps.trains.tickets, key: destination, where: {day: {above: "{{today}}"}}}
  checks:
    - {answer: "{{ticket.coach}}", label: Coach, type: number}
    - {answer: "{{ticket.seat}}", label: Seat}
  goal_screen: trains/ticket
  solution:
    - tap: Railbird
    - tap: {id: trips}
    - tap: {id: ticket, has: "{{ticket.code}}"}
    - see: {id: fact, detail: "{{ticket.seat}}"}

- id: trains-forget-route
  instruction: Remove {{route.origin}} to {{route.destination}} from my saved routes in Railbird
  wordings: ["I no longer travel from {{route.origin}} to {{route.destination}}. Delete that saved route in Railbird."]
  translations: {zh: ["在飞燕火车票里删除{{route.origin}}到{{route.destination}}这条常用路线"]}
  apps: [trains]
  risk: [deletion]
  parameters:
    route: {state: apps.trains.routes, key: destination}
  checks:
    - {state: apps.trains.routes, lacks: {origin: "{{route.origin}}", destination: "{{route.destination}}"}}
  goal_screen: trains/routes
  solution:
    - tap: Railbird
    - tap: {id: account}
    - tap: {id: routes}
    - tap: {id: forget, has: "{{route.origin}} → {{route.destination}}"}

- id: trains-past-spending
  instruction: In Railbird, what did the past trips of {{person.name}} cost in all? Leave out refunded tickets.
  wordings: ["Add up the prices of the tickets for {{person.name}} under Past in my Railbird trips"]
  translations: {zh: ["飞燕火车票里，{{person.name}}已出行的车票一共花了多少钱？已退票的不算。"]}
  apps: [trains]
  difficulty: L2
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    person: {state: apps.trains.passengers}
    past:
      state: apps.trains.tickets
      where: {day: {below: "{{today}}"}, status: booked, passenger: "{{person.name}}"}
      most: day
      take: every
      must: {size: {in: [3, 4, 5]}}
    total:
      state: apps.trains.tickets
      where: {id: {in: "{{past.id}}"}}
      field: price
      take: sum
      format: amount
  checks:
    - {answer: "{{total}}", label: Total cost, type: number}
  goal_screen: trains/trips
  solution:
    - tap: Railbird
    - tap: {id: trips}
    - tap: {id: shelf, text: Past}
    - {for_each: past, do: [{see: {id: ticket, has: "{{past.code}}"}}]}

- id: trains-redeem-texted-voucher
  instruction: "{{friend.name}} texted me a train voucher. Find the code in Messages and redeem it in Railbird."
  wordings: ["Add the voucher that {{friend.name}} sent me in Messages to my Railbird travel credit"]
  translations: {zh: ["{{friend.name}}用短信发来一个火车票兑换码，找到它并在飞燕火车票里兑换成出行金"]}
  apps: [trains, messages]
  difficulty: L2
  parameters:
    now: {state: os.time}
    friend: {state: apps.messages.threads}
    voucher: {state: world.trains.vouchers, key: id}
    lead: {choices: ["A little something for your next trip. The voucher code is"]}
  setup:
    - state:
        apps.messages.messages.+: {phone: "{{friend.phone}}", time: "{{now}}", text: "{{lead}} {{voucher.id}}"}
  checks:
    - {state: apps.trains.redeemed, contains: "{{voucher.id}}"}
  expected_changes: [apps.trains.credit]
  goal_screen: trains/redeem
  solution:
    - tap: Messages
    - tap: {id: thread, text: "{{friend.name}}"}
    - see: {has: "{{voucher.id}}"}
    - press: home
    - tap: Railbird
    - tap: {id: account}
    - tap: {id: redeem}
    - tap: {id: code}
    - type: "{{voucher.id}}"
    - press: enter

- id: trains-book-saved-route
  instruction: In Railbird, book me tomorrow's fastest train on my saved route to {{route.destination}}. Standard class, on my saved card.
  wordings: ["Use my saved Railbird route to {{route.destination}} and buy me a standard ticket on tomorrow's quickest train, with my saved card"]
  translations: {zh: ["在飞燕火车票里，用去{{route.destination}}的常用路线给我订明天耗时最短的车，二等座，用已绑定的银行卡支付"]}
  apps: [trains]
  difficulty: L2
  risk: [purchase]
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    day: {calc: "{{today}} + 86400"}
    me: {state: apps.trains.passengers, where: {id: p0}}
    route: {state: apps.trains.routes, key: destination}
    leg:
      state: world.trains.timetable
      where: {origin: "{{route.origin}}", destination: "{{route.destination}}"}
      least: minutes
  checks:
    - state: apps.trains.tickets
      contains: {leg: "{{leg.id}}", day: "{{day}}", passenger: "{{me.name}}", cabin: standard, extras: [], method: card, status: booked}
  goal_screen: trains/booked
  solution:
    - tap: Railbird
    - tap: {id: route, text: "{{route.origin}} → {{route.destination}}"}
    - tap: {id: sort, text: Fastest}
    - tap: {id: train, text: "{{leg.train}}"}
    - tap: {id: cabin, text: Standard}
    - tap: {id: pay}
    - tap: {id: buy}

- id: trains-add-passenger
  instruction: 'Add a passenger in Railbird: "{{person.name}}", ID number K{{number}}, passenger type {{age.label}}'
  wordings: ['"{{person.name}}" will be travelling with me. Save them in Railbird with the type {{age.label}} and the ID number K{{number}}.']
  translations: {zh: ["在飞燕火车票里添加乘车人“{{person.name}}”，证件号码 K{{number}}，旅客类型为{{age.label}}"]}
  apps: [trains]
  difficulty: L3
  parameters:
    person: {state: apps.contacts.people, not_in: apps.trains.passengers}
    number: {range: [2041000, 2041999]}
    age: {choices: [{code: child, label: Child}, {code: student, label: Student}, {code: senior, label: Senior}]}
  checks:
    - {state: apps.trains.passengers, contains: {name: "{{person.name}}"}}
    - {state: apps.trains.passengers, contains: {name: "{{person.name}}", document: "K{{number}}", age: "{{age.code}}"}}
  goal_screen: trains/passengers
  solution:
    - tap: Railbird
    - tap: {id: account}
    - tap: {id: passengers}
    - tap: {id: add}
    - tap: {id: age, text: "{{age.label}}"}
    - tap: {id: name}
    - type: "{{person.name}}"
    - tap: {id: document}
    - type: K{{number}}
    - tap: {id: save}

- id: trains-book-cheapest
  instruction: In Railbird, buy me the cheapest standard ticket from {{route.origin}} to {{route.destination}} on {{date}}, and pay from my Coinfold balance
  wordings: ["I need to get from {{route.origin}} to {{route.destination}} on {{date}} for as little as possible. Book it for me in Railbird with my Coinfold balance."]
  translations: {zh: ["在飞燕火车票里给我买{{date}}从{{route.origin}}到{{route.destination}}最便宜的二等座，用零钱袋余额支付"]}
  apps: [trains]
  difficulty: L3
  risk: [purchase, payment]
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    ahead: {range: [2, 20]}
    day: {calc: "{{today}} + {{ahead}} * 86400"}
    date: {calc: "{{day}}", format: date}
    me: {state: apps.trains.passengers, where: {id: p0}}
    route: {state: world.trains.timetable, key: origin}
    leg:
      state: world.trains.timetable
      where: {origin: "{{route.origin}}", destination: "{{route.destination}}"}
      least: standard
    held_leg: {state: apps.trains.tickets, where: {leg: "{{leg.id}}"}, take: count, must: {below: 1}}
  checks:
    - {state: apps.trains.tickets, contains: {leg: "{{leg.id}}", day: "{{day}}"}}
    - state: apps.trains.tickets
      contains: {leg: "{{leg.id}}", day: "{{day}}", passenger: "{{me.name}}", cabin: standard, extras: [], method: wallet, status: booked}
  expected_changes: [apps.wallet.balance, apps.wallet.transactions.+]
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
    - tap: {id: sort, text: Cheapest}
    - tap: {id: train, text: "{{leg.train}}"}
    - tap: {id: cabin, text: Standard}
    - tap: {id: pay}
    - tap: {id: method, text: Coinfold balance}
    - tap: {id: buy}

- id: trains-alarm-before-departure
  instruction: Check when the upcoming Railbird trip to {{ticket.destination}} leaves, and add an alarm in Clock for {{lead}} minutes before that time of day
  wordings: ["Set a new alarm in Clock {{lead}} minutes earlier than the departure time on the upcoming Railbird ticket to {{ticket.destination}}"]
  translations: {zh: ["查一下飞燕火车票里去{{ticket.destination}}的未出行车票几点发车，在时钟里新建一个比发车时间早 {{lead}} 分钟的闹钟"]}
  apps: [trains, clock]
  difficulty: L3
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    ticket: {state: apps.trains.tickets, key: destination, where: {day: {above: "{{today}}"}}}
    lead: {choices: [30, 40, 45, 50, 75, 90]}
    hour: {calc: "({{ticket.departs_at}} % 86400 // 60 - {{lead}}) // 60"}
    minute: {calc: "({{ticket.departs_at}} // 60 - {{lead}}) % 60"}
    alike: {state: apps.clock.alarms, where: {hour: "{{hour}}", minute: "{{minute}}"}, take: count, must: {below: 1}}
  checks:
    - {state: apps.clock.alarms, contains: {hour: "{{hour}}", minute: "{{minute}}", enabled: true}}
  goal_screen: clock/alarms
  solution:
    - tap: Railbird
    - tap: {id: trips}
    - tap: {id: ticket, has: "{{ticket.code}}"}
    - press: home
    - tap: Clock
    - tap: {id: add_alarm}
    - type: "{{hour}}"
    - tap: {id: minute}
    - type: "{{minute}}"
    - tap: {id: enter}

- id: trains-share-ticket
  instruction: Share the upcoming Railbird ticket to {{ticket.destination}} with {{friend.name}} in Messages, so that they have its booking code
  wordings: ["{{friend.name}} needs the booking code of the upcoming trip to {{ticket.destination}}. Send them that Railbird ticket in Messages."]
  translations: {zh: ["把飞燕火车票里去{{ticket.destination}}的未出行车票用短信分享给{{friend.name}}，内容要带取票号"]}
  apps: [trains, messages]
  difficulty: L2
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    ticket: {state: apps.trains.tickets, key: destination, where: {day: {above: "{{today}}"}}}
    friend: {state: apps.messages.threads}
  checks:
    - {state: apps.messages.messages, contains: {phone: "{{friend.phone}}", sent: true, text: {has: "{{ticket.code}}"}}}
  goal_screen: messages/chat
  solution:
    - tap: Railbird
    - tap: {id: trips}
    - tap: {id: ticket, has: "{{ticket.code}}"}
    - tap: {id: share}
    - tap: {id: share, text: Messages}
    - tap: {id: person, text: "{{friend.name}}"}
    - tap: {id: send}

- id: trains-postpone
  instruction: In Railbird, move the upcoming ticket to {{ticket.destination}} to the same train {{later}} days later. I accept the fee.
  wordings: ["The upcoming trip to {{ticket.destination}} is put off by {{later}} days. Change its Railbird ticket, keeping the same train, and pay the fee."]
  translations: {zh: ["在飞燕火车票里，把去{{ticket.destination}}的未出行车票改签到 {{later}} 天后（从原乘车日算起）的同一车次，改签费照付"]}
  apps: [trains]
  difficulty: L2
  risk: [payment]
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    ticket: {state: apps.trains.tickets, key: destination, where: {day: {above: "{{today}}"}}}
    later: {range: [2, 5]}
    day: {calc: "{{ticket.day}} + {{later}} * 86400"}
    date: {calc: "{{day}}", format: date}
    departs: {calc: "{{ticket.departs_at}} + {{later}} * 86400"}
  checks:
    - {state: "apps.trains.tickets.{{ticket.id}}.departs_at", equals: "{{departs}}"}
    - {state: "apps.trains.tickets.{{ticket.id}}.fees", equals: 300}
  expected_changes:
    - apps.trains.tickets.{{ticket.id}}.day
    - apps.trains.tickets.{{ticket.id}}.arrives_at
    - apps.trains.tickets.{{ticket.id}}.seat
    - apps.trains.tickets.{{ticket.id}}.position
  goal_screen: trains/ticket
  solution:
    - tap: Railbird
    - tap: {id: trips}
    - tap: {id: ticket, has: "{{ticket.code}}"}
    - tap: {id: change}
    - tap: {id: date}
    - tap: {id: day, detail: "{{date}}"}
    - tap: {id: train, text: "{{ticket.train}}"}
    - tap: {id: enter}

- id: trains-quickest-journey
  instruction: See where the upcoming Railbird trip to {{ticket.destination}} starts. Which of tomorrow's trains from {{ticket.destination}} back to there is the quickest, and how long does it take?
  wordings: ["In Railbird, take the route of the upcoming ticket to {{ticket.destination}} the other way round. Give me the number and the journey time of its fastest train tomorrow"]
  translations: {zh: ["看看飞燕火车票里去{{ticket.destination}}的未出行车票从哪站出发。明天从{{ticket.destination}}回那一站最快的是哪趟车，要多长时间？"]}
  apps: [trains]
  difficulty: L2
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    ticket: {state: apps.trains.tickets, key: destination, where: {day: {above: "{{today}}"}}}
    leg:
      state: world.trains.timetable
      where: {origin: "{{ticket.destination}}", destination: "{{ticket.origin}}"}
      least: minutes
    length: {calc: "{{leg.minutes}}", format: span}
  checks:
    - {answer: "{{leg.train}}", label: Train number}
    - {answer: "{{length}}", label: Journey time, type: duration}
  goal_screen: trains/results
  solution:
    - tap: Railbird
    - tap: {id: trips}
    - see: {id: ticket, has: "{{ticket.code}}"}
    - tap: {id: home}
    - tap: {id: origin}
    - tap: {id: station, text: "{{ticket.destination}}"}
    - tap: {id: destination}
    - tap: {id: station, text: "{{ticket.origin}}"}
    - tap: {id: search}
    - tap: {id: sort, text: Fastest}
    - see: {id: train, text: "{{leg.train}}", has: "{{length}}"}

- id: trains-trip-from-text
  instruction: >-
    {{friend.name}} texted me about a train trip. In Railbird, book the last train that arrives in time, standard class
    for the two of us on my saved card. Then reply in Messages with only the train number.
  wordings:
    - >-
      Read the latest text from {{friend.name}} in Messages. Buy us both standard tickets in Railbird, with my saved card,
      on the latest train that still arrives by then, and text back just its number.
  translations: {zh: ["{{friend.name}}发短信说了坐火车的安排。在飞燕火车票里订能按时到达的最晚一趟车，我们两人各一张二等座，用已绑定的银行卡支付，然后回短信，只写车次。"]}
  apps: [trains, messages]
  difficulty: L4
  risk: [purchase]
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    ahead: {range: [2, 14]}
    day: {calc: "{{today}} + {{ahead}} * 86400"}
    date: {calc: "{{day}}", format: date}
    me: {state: apps.trains.passengers, where: {id: p0}}
    mate: {state: apps.trains.passengers, where: {id: {not: p0}}}
    friend: {state: apps.messages.threads, where: {name: "{{mate.name}}"}}
    route: {state: world.trains.timetable, key: origin}
    limit: {choices: [43200, 46800, 50400, 54000, 57600, 61200, 64800]}
    time: {calc: "{{limit}}", format: time}
    leg:
      state: world.trains.timetable
      where: {origin: "{{route.origin}}", destination: "{{route.destination}}", arrives: {at_most: "{{limit}}"}}
      most: departs
    held_leg: {state: apps.trains.tickets, where: {leg: "{{leg.id}}"}, take: count, must: {below: 1}}
    lead: {choices: ["Can you get our train tickets?"]}
    by: {choices: ["We have to be there by"]}
  setup:
    - state:
        apps.messages.messages.+: {phone: "{{friend.phone}}", time: "{{now}}", text: "{{lead}} {{date}}, {{route.origin}} → {{route.destination}}. {{by}} {{time}}"}
  checks:
    - state: apps.trains.tickets
      contains: {leg: "{{leg.id}}", day: "{{day}}", passenger: "{{me.name}}", cabin: standard, extras: [], method: card, status: booked}
    - state: apps.trains.tickets
      contains: {leg: "{{leg.id}}", day: "{{day}}", passenger: "{{mate.name}}", cabin: standard, extras: [], method: card, status: booked}
    - {state: apps.messages.messages, contains: {phone: "{{friend.phone}}", sent: true, text: "{{leg.train}}"}}
  goal_screen: messages/chat
  solution:
    - tap: Messages
    - tap: {id: thread, text: "{{friend.name}}"}
    - see: {has: "{{by}} {{time}}"}
    - press: home
    - tap: Railbird
    - tap: {id: origin}
    - tap: {id: station, text: "{{route.origin}}"}
    - tap: {id: destination}
    - tap: {id: station, text: "{{route.destination}}"}
    - tap: {id: date}
    - tap: {id: day, detail: "{{date}}"}
    - tap: {id: search}
    - tap: {id: train, text: "{{leg.train}}"}
    - tap: {id: cabin, text: Standard}
    - tap: {id: person, text: "{{mate.name}}"}
    - tap: {id: pay}
    - tap: {id: buy}
    - press: home
    - tap: Messages
    - tap: {id: message, role: field}
    - type: "{{leg.train}}"
    - tap: {id: send}

- id: trains-day-return
  instruction: >-
    Book me a day trip in Railbird from {{route.origin}} to {{route.destination}} on {{date}}: out on the first train and
    back on the last, both standard class on my saved card. What do the two tickets cost together?
  wordings:
    - >-
      On {{date}} I want as long as possible in {{route.destination}}. In Railbird, buy me standard tickets with my saved card for
      the day's first train from {{route.origin}} and its last train back, and tell me the total.
  translations: {zh: ["在飞燕火车票里给我订{{date}}{{route.origin}}到{{route.destination}}的当天往返：去程首班车，返程末班车，都是二等座，用已绑定的银行卡支付。两张票一共多少钱？"]}
  apps: [trains]
  difficulty: L4
  risk: [purchase]
  parameters:
    now: {state: os.time}
    clock: {calc: "{{now}} % 86400", must: {below: 82800}}
    today: {calc: "{{now}}", format: midnight}
    ahead: {range: [2, 20]}
    day: {calc: "{{today}} + {{ahead}} * 86400"}
    date: {calc: "{{day}}", format: date}
    me: {state: apps.trains.passengers, where: {id: p0}}
    route: {state: world.trains.timetable, key: origin}
    out:
      state: world.trains.timetable
      where: {origin: "{{route.origin}}", destination: "{{route.destination}}"}
      least: departs
    back:
      state: world.trains.timetable
      where: {origin: "{{route.destination}}", destination: "{{route.origin}}"}
      most: departs
    held_out: {state: apps.trains.tickets, where: {leg: "{{out.id}}"}, take: count, must: {below: 1}}
    held_back: {state: apps.trains.tickets, where: {leg: "{{back.id}}"}, take: count, must: {below: 1}}
    total: {calc: "{{out.standard}} + {{back.standard}}", format: amount}
  checks:
    - state: apps.trains.tickets
      contains: {leg: "{{out.id}}", day: "{{day}}", passenger: "{{me.name}}", cabin: standard, extras: [], method: card, status: booked}
    - state: apps.trains.tickets
      contains: {leg: "{{back.id}}", day: "{{day}}", passenger: "{{me.name}}", cabin: standard, extras: [], method: card, status: booked}
    - {answer: "{{total}}", label: Total cost, type: number}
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
    - tap: {id: train, text: "{{out.train}}"}
    - tap: {id: cabin, text: Standard}
    - tap: {id: pay}
    - tap: {id: buy}
    - tap: {id: return}
    - tap: {id: train, text: "{{back.train}}"}
    - tap: {id: cabin, text: Standard}
    - tap: {id: pay}
    - tap: {id: buy}
