businesses:
  - {id: dentist, name: Eastlight Dental, phone: 800-555-0111}
  - {id: garage, name: Millbrook Garage, phone: 800-555-0124}
  - {id: pharmacy, name: Linden Pharmacy, phone: 800-555-0136}
  - {id: insurer, name: Harborline Insurance, phone: 800-555-0152}
  - {id: pizzeria, name: Forno Pizza, phone: 800-555-0168}
  - {id: library, name: Central Library, phone: 800-555-0179}
transcripts:
  dentist: Hello, this is Eastlight Dental. Your check-up has moved from {old} to {time}. Please come a little early.
  garage: Hi, Millbrook Garage here. Your car is ready. We quoted {quote}, but with the new wipers the bill comes to {price}.
  pharmacy: This is Linden Pharmacy. Your prescription is ready to collect. Please give the reference {figure} at the counter.
  insurer: Harborline Insurance, about your claim. This line takes no calls, so please ring {number} and enter extension {figure}.
  stranger: Hi, this is {name}. We met at the workshop last week. This is my own number, so do save it. Speak soon!
greetings:
  - Hey, it's me. Nothing urgent, I only wanted to hear how the move went. Call me back when you can.
  - Hi! I'm at the market and can't remember whether you wanted apples or pears. I'll get both.
  - Sorry I missed you. We're leaving a bit later than planned, so don't wait for us with dinner.
  - Just checking that you got home all right. Thanks again for coming, it meant a lot.
  - I think I left my umbrella at your place. Could you bring it along next time?
