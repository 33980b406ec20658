# Two tasks of one action each, for trying a very small or slow model.
- id: open-clock
  instruction: Open the Clock app
  max_steps: 2
  checks: [{element: {role: tab, text: Alarm}}]
  solution: [{open_app: Clock}]
- id: open-settings
  instruction: Open the Settings app
  max_steps: 2
  checks: [{element: {text: Network & internet}}]
  solution: [{open_app: Settings}]
