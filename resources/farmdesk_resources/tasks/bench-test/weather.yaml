- id: weather-units
  instruction: Make Weather show temperatures in Fahrenheit and wind speeds in {{wind.label}}
  wordings: ["In the Weather settings, switch to °F, and to {{wind.label}} for wind"]
  translations: {zh: ["把天气的温度单位改为华氏度，风速单位改为{{wind.label}}"]}
  apps: [weather]
  parameters:
    wind: {choices: [{code: mph, label: mph}, {code: ms, label: m/s}], key: code}
  checks:
    - {state: apps.weather.units.temperature, equals: fahrenheit}
    - {state: apps.weather.units.wind, equals: "{{wind.code}}"}
  goal_screen: weather/settings
  solution:
    - tap: Weather
    - tap: {id: settings}
    - tap: {id: temperature, text: Fahrenheit (°F)}
    - tap: {id: wind, text: "{{wind.label}}"}

- id: weather-wet-days
  instruction: In the 10-day forecast for {{city.name}} in Weather, which dates have a chance of rain above 50%?
  wordings: ["List every date on which Weather gives {{city.name}} more than a 50% chance of rain"]
  translations: {zh: ["天气里{{city.name}}的 10 天预报中，哪几天的降水概率超过 50%？"]}
  apps: [weather]
  difficulty: L2
  parameters:
    city: {state: apps.weather.cities}
    now: {state: os.time, take: sum}
    early: {calc: "{{now}} - 84000"}
    # Midnight must not pass during the episode.
    today: {calc: "{{now}} - {{now}} % 86400", must: {above: "{{early}}"}}
    dates:
      state: apps.weather.days
      where: {city: "{{city.name}}", rain: {above: 50}}
      field: time
      take: every
      must: {size: {in: [3, 4]}}
      format: date
  checks:
    - {answer: "{{dates}}", label: Wet days, type: date, repeat: set}
  goal_screen: weather/today
  solution:
    - tap: Weather
    - tap: {id: cities}
    - tap: {id: city, text: "{{city.name}}"}
    - {for_each: dates, do: [{see: {id: day, text: "{{dates}}"}}]}

- id: weather-default-warmest
  instruction: In Weather, make the saved city with the highest maximum temperature today my default. What is that maximum, in °C?
  wordings: ["Set my Weather default to whichever of my cities has the highest high today, and tell me that high in °C"]
  translations: {zh: ["在天气里把今天最高气温最高的已添加城市设为默认城市。它的最高气温是多少摄氏度？"]}
  apps: [weather]
  parameters:
    now: {state: os.time, take: sum}
    early: {calc: "{{now}} - 84000"}
    # Midnight must not pass during the episode.
    today: {calc: "{{now}} - {{now}} % 86400", must: {above: "{{early}}"}}
    home: {state: apps.weather.default, take: every}
    warmest: {state: apps.weather.days, where: {time: "{{today}}"}, most: high, must: {city: {not: "{{home.0}}"}}}
  checks:
    - {state: apps.weather.default, equals: "{{warmest.city}}"}
    - {answer: "{{warmest.high}}", label: High in °C, type: number}
  goal_screen: weather/options
  solution:
    - tap: Weather
    - tap: {id: cities}
    - see: {id: city, text: "{{warmest.city}}", has: "{{warmest.high}}°"}
    - tap: {id: options, text: "{{warmest.city}}"}
    - tap: {id: default}

- id: weather-note-warning
  instruction: Weather has a warning for {{city.name}}. In Notes, write a text note whose title is the name of the warning, and whose text is only the time at which it ends, as HH:MM
  wordings: ["Read the warning for {{city.name}} in Weather. Save a text note in Notes with the warning's name as its title and just its end time, as HH:MM, as its text"]
  translations: {zh: ["天气里{{city.name}}有一条预警。请在笔记中新建一条文字笔记，标题写预警的名称，内容只写它的结束时间（格式 HH:MM）"]}
  apps: [weather, notes]
  difficulty: L3
  parameters:
    city: {state: apps.weather.cities}
    count: {state: apps.weather.warnings, where: {city: "{{city.name}}"}, take: count, must: {in: [1]}}
    warning: {state: apps.weather.warnings, where: {city: "{{city.name}}"}}
    end: {calc: "{{warning.end_at}}", format: time}
  checks:
    - {state: apps.notes.notes, contains: {title: "{{warning.title}}", text: "{{end}}", binned: false}}
  via_screens: [weather/warnings]
  goal_screen: notes/create
  solution:
    - tap: Weather
    - tap: {id: cities}
    - tap: {id: city, text: "{{city.name}}"}
    - tap: {id: warnings}
    - see: {id: warning, text: "{{warning.title}}", has: "{{end}}"}
    - press: home
    - tap: Notes
    - tap: {detail: New note}
    - type: "{{warning.title}}"
    - tap: {id: text}
    - type: "{{end}}"
    - tap: {id: save}
