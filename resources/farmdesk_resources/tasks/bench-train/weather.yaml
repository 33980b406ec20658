- id: weather-add-city
  instruction: Add {{town.name}} to my cities in Weather
  wordings: ["I want to follow the forecast for {{town.name}}. Save it in Weather"]
  translations: {zh: ["在天气中添加城市“{{town.name}}”"]}
  apps: [weather]
  parameters:
    town: {state: world.weather.towns, not_in: apps.weather.cities}
  checks:
    - {state: apps.weather.cities, contains: {name: "{{town.name}}"}}
  goal_screen: weather/add
  solution:
    - tap: Weather
    - tap: {id: cities}
    - tap: {id: add}
    - type: "{{town.name}}"
    - tap: {id: town, text: "{{town.name}}"}

- id: weather-sunset
  instruction: According to Weather, when does the sun set in {{city.name}} on {{date}}?
  wordings: ["Check Weather for the time of sunset on {{date}} in {{city.name}}"]
  translations: {zh: ["天气里{{city.name}}{{date}}几点日落？"]}
  apps: [weather]
  parameters:
    city: {state: apps.weather.cities}
    today: {state: os.time, take: sum, format: midnight}
    day: {state: apps.weather.days, where: {city: "{{city.name}}", time: {above: "{{today}}"}}}
    date: {calc: "{{day.time}}", format: date}
    sunset: {calc: "{{day.sunset_at}}", format: time}
  checks:
    - {answer: "{{sunset}}", label: Sunset, type: time}
  goal_screen: weather/day
  solution:
    - tap: Weather
    - tap: {id: cities}
    - tap: {id: city, text: "{{city.name}}"}
    - tap: {id: day, text: "{{date}}"}
    - see: {id: sunset, has: "{{sunset}}"}

- id: weather-windier-city
  instruction: In Weather, which will be windier on {{date}}, {{city.name}} or {{other.name}}, and what is its wind speed in km/h?
  wordings: ["Compare the wind in {{city.name}} and {{other.name}} on {{date}} in Weather. Where is it stronger, and how many km/h?"]
  translations: {zh: ["看看天气，{{date}}{{city.name}}和{{other.name}}哪里风更大？风速是每小时多少公里？"]}
  apps: [weather]
  difficulty: L3
  parameters:
    city: {state: apps.weather.cities}
    other: {state: apps.weather.cities}
    today: {state: os.time, take: sum, format: midnight}
    ahead: {range: [1, 8]}
    day: {calc: "{{today}} + {{ahead}} * 86400"}
    date: {calc: "{{day}}", format: date}
    windier: {state: apps.weather.days, where: {time: "{{day}}", city: {in: ["{{city.name}}", "{{other.name}}"]}}, most: wind}
  checks:
    - {answer: "{{windier.city}}", label: Windier city, options: ["{{city.name}}", "{{other.name}}"]}
    - {answer: "{{windier.wind}}", label: Wind speed in km/h, type: number}
  goal_screen: weather/day
  solution:
    - tap: Weather
    - tap: {id: cities}
    - tap: {id: city, text: "{{city.name}}"}
    - tap: {id: day, text: "{{date}}"}
    - see: {id: wind}
    - tap: {id: up}
    - tap: {id: cities}
    - tap: {id: city, text: "{{other.name}}"}
    - tap: {id: day, text: "{{date}}"}
    - see: {id: wind}

- id: weather-text-forecast
  instruction: Share the Weather forecast for {{city.name}} on {{date}} with {{friend.name}} through Messages
  wordings: ["Use the share button in Weather to text {{friend.name}} the {{date}} forecast for {{city.name}}, in Messages"]
  translations: {zh: ["在天气里把{{city.name}}{{date}}的预报通过短信分享给{{friend.name}}"]}
  apps: [weather, messages]
  difficulty: L2
  parameters:
    city: {state: apps.weather.cities}
    friend: {state: apps.messages.threads, where: {archived: false}}
    today: {state: os.time, take: sum, format: midnight}
    day: {state: apps.weather.days, where: {city: "{{city.name}}", time: {above: "{{today}}"}}}
    date: {calc: "{{day.time}}", format: date}
  checks:
    - state: apps.messages.messages
      # A pattern has only one `has`, so the second is a double negative.
      contains: {phone: "{{friend.phone}}", sent: true, text: {has: "{{date}} ", not: {not: {has: "{{city.name}}"}}}}
  goal_screen: messages/chat
  solution:
    - tap: Weather
    - tap: {id: cities}
    - tap: {id: city, text: "{{city.name}}"}
    - tap: {id: day, text: "{{date}}"}
    - tap: {id: share}
    - tap: Messages
    - tap: {id: person, text: "{{friend.name}}"}
    - tap: {id: send}

- id: weather-drop-worst-air
  instruction: Leaving my default city aside, remove from Weather the saved city with the worst air quality today, and tell me its index
  wordings: ["Which of my Weather cities, other than the default, has the highest air quality index today? Remove it, and give me that index"]
  translations: {zh: ["天气里除默认城市外，今天空气质量最差的是哪个城市？把它移除，并告诉我它的空气质量指数"]}
  apps: [weather]
  difficulty: L3
  risk: [deletion]
  parameters:
    now: {state: os.time, take: sum}
    early: {calc: "{{now}} - 84000"}
    # Midnight must not pass during the episode.
    today: {calc: "{{now}} - {{now}} % 86400", must: {above: "{{early}}"}}
    home: {state: apps.weather.default, take: every}
    cities: {state: apps.weather.cities, where: {name: {not: "{{home.0}}"}}, take: every, must: {size: 3}}
    worst: {state: apps.weather.days, where: {time: "{{today}}", city: {not: "{{home.0}}"}}, most: air}
  checks:
    - {state: apps.weather.cities, lacks: {name: "{{worst.city}}"}}
    - {answer: "{{worst.air}}", label: Air quality index, type: number}
  goal_screen: weather/remove
  solution:
    - tap: Weather
    - for_each: cities
      do:
        - tap: {id: cities}
        - tap: {id: city, text: "{{cities.name}}"}
        - see: {id: air}
    - tap: {id: cities}
    - tap: {id: options, text: "{{worst.city}}"}
    - tap: {id: remove}
    - tap: {id: enter}
