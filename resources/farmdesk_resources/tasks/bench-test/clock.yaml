- id: clock-slowest-lap
  instruction: How long was my slowest lap on the stopwatch in Clock?
  wordings: [Look at the stopwatch in Clock and tell me the time of the longest single lap]
  translations: {zh: ["时钟的秒表里，我最慢的一圈用了多长时间？"]}
  apps: [clock]
  parameters:
    a: {range: [70, 170]}
    b: {range: [70, 170]}
    c: {range: [70, 170]}
    d: {range: [70, 170]}
    two: {calc: "{{a}} + {{b}}"}
    three: {calc: "{{two}} + {{c}}"}
    four: {calc: "{{three}} + {{d}}"}
    slowest:
      choices: [{seconds: "{{a}}"}, {seconds: "{{b}}"}, {seconds: "{{c}}"}, {seconds: "{{d}}"}]
      most: seconds
      field: seconds
      format: duration
  setup:
    - state:
        apps.clock.stopwatch.counted: "{{four}}"
        apps.clock.laps:
          - {number: 1, seconds: "{{a}}", total: "{{a}}"}
          - {number: 2, seconds: "{{b}}", total: "{{two}}"}
          - {number: 3, seconds: "{{c}}", total: "{{three}}"}
          - {number: 4, seconds: "{{d}}", total: "{{four}}"}
  checks:
    - {answer: "{{slowest}}", label: Slowest lap, type: duration}
  goal_screen: clock/stopwatch
  solution:
    - tap: Clock
    - tap: {id: stopwatch}
    - see: {id: lap_time, has: "{{slowest}}"}

- id: clock-quiet-saturdays
  instruction: In Clock, switch off every alarm that repeats on Saturdays, and tell me how many you switched off
  wordings: ["Turn off all the alarms in Clock whose repeat days include Saturday. How many did you turn off?"]
  translations: {zh: ["在时钟里关掉所有每周六会响的重复闹钟，并告诉我关了几个"]}
  apps: [clock]
  parameters:
    alarms: {state: apps.clock.alarms, where: {enabled: true, days: {has: Saturday}}, take: every, must: {size: {in: [2, 3, 4]}}}
    count: {state: apps.clock.alarms, where: {enabled: true, days: {has: Saturday}}, take: count}
  checks:
    - {state: "apps.clock.alarms.{{alarms.id}}.enabled", equals: false, for_each: alarms}
    - {answer: "{{count}}", label: Alarms switched off, type: number}
  goal_screen: clock/alarms
  solution:
    - tap: Clock
    - {tap: {role: switch, detail: "{{alarms.label}}"}, for_each: alarms}

- id: clock-sleep-schedule
  instruction: Turn on the sleep schedule in Clock, with wake-up at {{wake}}:{{minute}} and a bedtime that gives me {{hours}} hours of sleep
  wordings: ["I get up at {{wake}}:{{minute}} and need exactly {{hours}} hours. Set both times of the sleep schedule in Clock, and switch it on"]
  translations: {zh: ["在时钟里启用睡眠作息：{{wake}}:{{minute}} 起床，就寝时间要让我正好睡 {{hours}} 小时"]}
  apps: [clock]
  difficulty: L3
  parameters:
    wake: {range: [5, 7]}
    minute: {choices: [10, 20, 25, 35, 40, 50]}
    hours: {range: [7, 9]}
    bed: {calc: "({{wake}} - {{hours}}) % 24"}
    asleep: {calc: "{{bed}} * 3600 + {{minute}} * 60"}
    awake: {calc: "{{wake}} * 3600 + {{minute}} * 60"}
  checks:
    - {state: apps.clock.bedtime.sleep, equals: "{{asleep}}"}
    - {state: apps.clock.bedtime.wake, equals: "{{awake}}"}
    - {state: apps.clock.bedtime.enabled, equals: true}
  goal_screen: clock/bedtime
  solution:
    - tap: Clock
    - tap: {id: bedtime}
    - tap: {id: sleep}
    - type: "{{bed}}"
    - tap: {id: minute}
    - type: "{{minute}}"
    - tap: {id: enter}
    - tap: {id: wake}
    - type: "{{wake}}"
    - tap: {id: minute}
    - type: "{{minute}}"
    - tap: {id: enter}
    - tap: {id: enabled}
