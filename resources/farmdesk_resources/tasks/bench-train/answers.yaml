- id: answers-alarm-time
  instruction: What time is my {{alarm.label}} alarm set for?
  wordings: ['When does the alarm labelled "{{alarm.label}}" ring?']
  translations: {zh: ["“{{alarm.label}}”闹钟设在几点？"]}
  apps: [clock]
  parameters:
    alarm: {state: apps.clock.alarms, key: label}
    time: {calc: "{{alarm.hour}} * 3600 + {{alarm.minute}} * 60", format: time}
  checks:
    - {answer: "{{time}}", type: time}
  goal_screen: clock/alarms
  solution:
    - tap: Clock
    - see: "{{alarm.label}}"
