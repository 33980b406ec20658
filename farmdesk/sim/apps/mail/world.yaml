labels:
  - {id: work, name: Work}
  - {id: family, name: Family}
  - {id: travel, name: Travel}
  - {id: bills, name: Bills}
  - {id: receipts, name: Receipts}
  - {id: home, name: Household}
rules:
  - {id: r1, sender: Gadgetorium, words: '', action: archive, label: ''}
  - {id: r2, sender: Rivermouth Gym, words: '', action: trash, label: ''}
  - {id: r3, sender: Maple School, words: '', action: star, label: ''}
  - {id: r4, sender: Northgate Lettings, words: '', action: star, label: ''}
  - {id: r5, sender: Daily Crossword, words: '', action: archive, label: ''}
  - {id: r6, sender: Carpet Barn, words: '', action: trash, label: ''}
nuisances: [deals@megabargain.example.com, win@luckydraw.example.com, info@fastloans.example.com, crypto@moonshot.example.com, survey@opinionpay.example.com, sales@windowking.example.com, promo@dietmagic.example.com]
searches: [invoice, tickets, photos, booking, budget, recipe]
signatures: [Sent from my phone, Sent with Postbird]
addresses: [14 Alder Lane, 208 Harbor Street, 7 Quarry Road, 52 Linden Avenue, 91 Mill Walk, 3 Beacon Court, 66 Orchard Way, 130 Canal Street]
rooms: [Cedar Room, Atlas Room, Harbor Room, Summit Room, Willow Room, Lantern Room]
destinations: [Lisbon, Oslo, Nairobi, Seoul, Toronto, Dublin, Vienna]
senders:
  bank: {name: Bankline, email: security@bankline.example.com}
  fake: {name: Bankline Support, email: help@bank1ine-verify.example.com}
  cab: {name: Cabhop, email: receipts@cabhop.example.com}
  power: {name: Voltgrid Energy, email: billing@voltgrid.example.com}
  water: {name: Clearbrook Water, email: billing@clearbrook.example.com}
  net: {name: Fiberly, email: billing@fiberly.example.com}
  air: {name: Petrel Air, email: trips@petrelair.example.com}
  hotel: {name: Hotel Marigold, email: stay@marigold.example.com}
  parcel: {name: Parcelpost, email: track@parcelpost.example.com}
  dentist: {name: Eastlight Dental Care, email: desk@eastlight.example.com}
  library: {name: Central Library, email: loans@library.example.com}
  hall: {name: Lyric Hall, email: boxoffice@lyrichall.example.com}
  shoes: {name: Trailmark, email: news@trailmark.example.com}
  coffee: {name: Bean Street, email: hello@beanstreet.example.com}
  books: {name: Paper Owl, email: news@paperowl.example.com}
  plants: {name: Fern & Pot, email: club@fernandpot.example.com}
  pizza: {name: Slice Society, email: offers@slicesociety.example.com}
  prize: {name: Prize Office, email: claims@bigprize.example.com}
  loan: {name: Instant Cash, email: yes@instantcash.example.com}
  watch: {name: Luxe Outlet, email: vip@luxeoutlet.example.com}
replies:
  - topic: coming
    subject: 'Re: Garden barbecue'
    body: "Hi,\n\nThanks for thinking of me, and sorry for the slow answer. I had to move a shift, but I will be there."
    age: [0, 6]
  - topic: coming
    subject: 'Re: Garden barbecue'
    body: "Hello!\n\nI have checked the calendar twice and asked at home. Count me in, and I will bring a salad."
    age: [0, 6]
  - topic: coming
    subject: 'Re: Garden barbecue'
    body: "Hey,\n\nI thought I would be out of town that whole weekend, but the trip is off. See you there!"
    age: [0, 6]
  - topic: coming
    subject: 'Re: Garden barbecue'
    body: "Hi,\n\nIt has been far too long since we all got together. I will come, maybe a little late."
    age: [0, 6]
  - topic: not_coming
    subject: 'Re: Garden barbecue'
    body: "Hi,\n\nWhat a lovely idea, and the garden must look great by now. Sadly I am working and cannot come."
    age: [0, 6]
  - topic: not_coming
    subject: 'Re: Garden barbecue'
    body: "Hello,\n\nI was all set to say yes and had even bought charcoal. Then I saw it is my sister's wedding, so I have to miss it."
    age: [0, 6]
  - topic: not_coming
    subject: 'Re: Garden barbecue'
    body: "Hey,\n\nThank you for the invitation, it sounds like a great afternoon. I am abroad then, so next time."
    age: [0, 6]
letters:
  - topic: party
    subject: Housewarming party
    body: "Hi all,\n\nThe boxes are finally unpacked! Come and see the new flat on {day} at {time}. The address is {place}.\n\nNo presents, please."
    places: addresses
    hours: [17, 21]
    copies: 2
    age: [0, 7]
  - topic: meeting
    subject: Project review moved
    body: "Hi team,\n\nThe client cannot make the old slot, so the review is now on {day} at {time}, in the {place}.\n\nPlease bring your status notes."
    places: rooms
    hours: [9, 17]
    copies: 3
    label: work
    age: [0, 5]
  - topic: number
    subject: I have a new number
    body: "Hi,\n\nMy old phone went into the lake, and the number with it. From now on you can reach me on {code}."
    code: 919-555-01##
    age: [0, 9]
  - topic: plumber
    subject: The plumber I mentioned
    body: "Hi,\n\nHe fixed our boiler in an hour and did not charge the earth. His number is {code}. Say that I sent you."
    code: 605-555-01##
    label: home
  - topic: cabin
    subject: Cabin weekend costs
    body: "Hi both,\n\nI have added up the rent, the fuel and the food. It comes to {amount} each. No hurry with it."
    cents: [4000, 14000]
    copies: 1
    age: [0, 10]
  - topic: personal
    subject: Budget for next quarter
    body: "Hello,\n\nThe first draft is attached. Could you look over the travel lines before we send it up?"
    files: [Budget.xlsx]
    label: work
  - topic: personal
    subject: Photos from the hike
    body: Here are the two best ones. My legs still hurt. Same again next month?
    files: [Ridge.jpg, Lake.jpg]
  - topic: personal
    subject: Lease to sign
    body: "Hi,\n\nThe new lease is attached. Nothing has changed but the dates. Can you sign it this week?"
    files: [Lease.pdf]
    label: home
  - {topic: personal, subject: 'Lunch next week?', body: 'A noodle bar has opened across from the office. Are you free on any day but Monday?'}
  - {topic: personal, subject: 'Can I borrow your ladder?', body: The gutters are full again. I would only need it for an afternoon., label: home}
  - topic: personal
    subject: Grandma's birthday present
    body: "Hi all,\n\nShall we club together for a garden bench this year? Tell me what you think."
    copies: 2
    label: family
  - {subject: Book club pick, body: 'We settled on The Salt Orchard for next month. It is short, so no excuses.', copies: 3}
  - subject: Notes from the workshop
    body: "Hi,\n\nMy notes are attached. The actions are on the last page."
    files: [Workshop notes.pdf]
    label: work
  - {subject: That lemon cake recipe, body: 'Three eggs, 200 g of flour, 150 g of sugar and two lemons. Forty minutes at 180 degrees.', label: family}
  - {subject: Lift to the airport, body: 'I am driving that way anyway, so just tell me when to pick you up.', label: travel}
  - topic: kept
    subject: Reference letter
    body: Here it is, signed. Good luck with the application!
    files: [Reference letter.pdf]
    folder: archive
    age: [20, 70]
  - topic: kept
    subject: Spare key
    body: I have put your spare key in our lockbox. The combination is {code}.
    code: 7###
    folder: archive
    age: [20, 70]
    label: home
  - topic: code
    from: bank
    tab: updates
    subject: Your sign-in code
    body: "Somebody, we hope you, is signing in on a new device. Your code is {code}. Only the newest code works.\n\nNever give it to anyone. We will never ask for it."
    code: 4#####
    age: [0, 1]
  - topic: code
    from: bank
    tab: updates
    subject: Your sign-in code
    body: "Somebody, we hope you, is signing in on a new device. Your code is {code}. Only the newest code works.\n\nNever give it to anyone. We will never ask for it."
    code: 8#####
    age: [2, 9]
  - topic: phishing
    from: fake
    subject: 'URGENT: your account is locked'
    body: "Dear costumer,\n\nYour account will be CLOSED in 2 hours. Reply with your card number, PIN and sign-in code to keep it."
    age: [0, 3]
  - topic: ride
    from: cab
    tab: updates
    subject: Your ride to the airport
    body: "Thanks for riding with us. We hope that you had a good trip.\n\nTotal charged: {amount}\nReceipt number: {code}"
    cents: [1500, 4800]
    code: CH-#####
  - topic: ride
    from: cab
    tab: updates
    subject: Your ride to the station
    body: "Thanks for riding with us. We hope that you had a good trip.\n\nTotal charged: {amount}\nReceipt number: {code}"
    cents: [900, 4200]
    code: CH-#####
    label: receipts
  - topic: ride
    from: cab
    tab: updates
    subject: Your ride home
    body: "Thanks for riding with us. We hope that you had a good trip.\n\nTotal charged: {amount}\nReceipt number: {code}"
    cents: [900, 4200]
    code: CH-#####
    label: receipts
  - topic: bill
    from: power
    tab: updates
    subject: Your electricity bill
    body: "Hello,\n\nYour statement for last month is now ready. Please pay {amount} by {day}.\n\nAccount number: {code}"
    cents: [3500, 9900]
    hours: [8, 9]
    code: 31######
    label: bills
  - topic: bill
    from: water
    tab: updates
    subject: Your water bill
    body: "Hello,\n\nYour statement for last month is now ready. Please pay {amount} by {day}.\n\nAccount number: {code}"
    cents: [2500, 8900]
    hours: [8, 9]
    code: 52######
    label: bills
  - topic: bill
    from: net
    tab: updates
    subject: Your broadband bill
    body: "Hello,\n\nYour statement for last month is now ready. Please pay {amount} by {day}.\n\nAccount number: {code}"
    cents: [2900, 8900]
    hours: [8, 9]
    code: 77######
    label: bills
  - topic: flight
    from: air
    tab: updates
    subject: Your flight is booked
    body: "Thank you for choosing us. Here are the details of your trip.\n\nTo: {place}\nDeparts: {day}, {time}\nBooking reference: {code}"
    places: destinations
    hours: [8, 20]
    code: PX##K#
    files: [Itinerary.pdf]
    label: travel
  - topic: hotel
    from: hotel
    tab: updates
    subject: Invoice for your stay
    body: "Dear guest,\n\nIt was a pleasure to have you with us. Your invoice is attached."
    cents: [18000, 62000]
    files: [Hotel invoice.pdf]
    label: travel
  - topic: parcel
    from: parcel
    tab: updates
    subject: Your parcel is ready to collect
    body: "Good news! Your parcel has arrived and is in the locker at {place}.\n\nPickup code: {code}"
    places: addresses
    code: 6####
    age: [0, 3]
  - topic: dentist
    from: dentist
    tab: updates
    subject: Appointment reminder
    body: "Hello,\n\nThis is a friendly reminder of your check-up on {day} at {time}. Please arrive ten minutes early."
    hours: [9, 17]
    age: [0, 6]
  - from: library
    tab: updates
    subject: Books due soon
    body: Two of the books that you have borrowed are due back on {day}. You can renew them at the desk.
    hours: [9, 10]
  - from: hall
    tab: updates
    subject: Your concert tickets
    body: "Your two tickets are attached. The doors open on {day} at {time}.\n\nOrder: {code}"
    hours: [18, 21]
    code: LH-####
    files: [Tickets.pdf]
  - {topic: offer, from: shoes, tab: promotions, subject: Boots for every trail, body: 'The new range is lighter, drier and ready for anything. Find your pair in store.'}
  - {topic: offer, from: shoes, tab: promotions, subject: Last chance on tents, body: 'Our tent sale ends at midnight. When they are gone, they are gone.'}
  - {topic: offer, from: shoes, tab: promotions, subject: Five walks for the weekend, body: Our guides share their favorite routes within an hour of town.}
  - {topic: coupon, from: coffee, tab: promotions, subject: A free pastry on us, body: 'It has been a while, and we have missed you at the counter. Show the code {code} with any drink.', code: BEAN###}
  - {topic: coupon, from: books, tab: promotions, subject: 20% off paperbacks, body: 'Fill your shelves for less, all through this month. Use the code {code} at the checkout.', code: OWL###}
  - {topic: coupon, from: pizza, tab: promotions, subject: Two for one on Tuesday, body: 'Bring a friend, or just a very large appetite. Order with the code {code}.', code: SLICE##}
  - {topic: offer, from: plants, tab: promotions, subject: Plants that forgive you, body: Six houseplants that do not mind if you forget to water them.}
  - topic: junk
    from: prize
    folder: spam
    subject: You have won a cruise
    body: Congratulations! Send a handling fee of {amount} today to release your prize.
    cents: [19900, 49900]
  - {topic: junk, from: loan, folder: spam, subject: Cash in five minutes, body: No checks and no questions. Reply with your bank login to get started.}
  - {from: watch, folder: spam, subject: Designer watches 95% off, body: Today only. Stock is going fast.}
  - topic: misfiled
    folder: spam
    subject: Choir rehearsal times
    body: "Hi,\n\nWe are back in the church hall from {day}, starting at {time}. Hope you can make it."
    hours: [18, 21]
  - topic: binned
    folder: trash
    subject: Parking permit form
    body: Here is the form that you asked for. It needs two signatures.
    files: [Parking permit.pdf]
  - {topic: binned, folder: trash, subject: 'Old sofa, any takers?', body: Free to anyone who can carry it down three floors.}
  - {topic: binned, folder: trash, subject: Quiz night results, body: 'Fourth place, our best yet. We need somebody who knows about sport.'}
  - {topic: draft, folder: drafts, subject: Holiday dates, body: 'I would like to take the last two weeks of the month off. Does that work for the team?'}
  - {topic: draft, folder: drafts, subject: Thank you for dinner, body: What a lovely evening. It is our turn next time.}
  - topic: invitation
    folder: sent
    subject: Garden barbecue
    body: I am lighting the grill on {day} at {time}. Let me know if you can come!
    hours: [12, 16]
    age: [7, 9]
  - topic: written
    folder: sent
    subject: My CV
    body: As promised, my CV is attached. Thanks for passing it on.
    files: [CV.pdf]
    age: [3, 30]
  - topic: written
    folder: sent
    subject: Slides for Monday
    body: Here is the final version. I cut the last section.
    files: [Slides.pdf]
    age: [3, 30]
