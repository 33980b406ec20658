folders: [Home, Work, Travel, Personal]
# Each holds one {fact} of its kind, which differs from phone to phone.
facts:
  - {id: locker, kind: code, folder: Personal, title: Gym locker, label: padlock code, text: "Number 114, by the showers.\nPadlock code {fact}"}
  - {id: bike, kind: code, folder: Personal, title: Bike, label: lock combination, text: "Frame size 54.\nLock combination {fact}\nTyres take 65 psi."}
  - {id: cabin, kind: code, folder: Travel, title: Lake cabin, label: key box code, text: "Second left after the bridge, house 27.\nKey box code {fact}"}
  - {id: storeroom, kind: code, folder: Work, title: Store room, label: door code, text: "Floor 3, past the lifts.\nDoor code {fact}\nSign the sheet."}
  - {id: parcel, kind: code, folder: Home, title: Parcel pickup, label: pickup code, text: "Corner shop, shelf 12.\nPickup code {fact}"}
  - {id: plumber, kind: phone, folder: Home, title: Plumber, label: phone number, text: "Fixed the boiler last time. Mornings only.\nPhone {fact}"}
  - {id: tutor, kind: phone, folder: Personal, title: Piano tutor, label: phone number, text: "Takes adult beginners.\nPhone {fact}"}
  - {id: caterer, kind: phone, folder: Work, title: Caterer, label: phone number, text: "Needs 3 days' notice.\nPhone {fact}"}
  - {id: ferry, kind: time, folder: Travel, title: Island ferry, label: departure, text: "Pier 4, no cars.\nLeaves at {fact}"}
  - {id: shuttle, kind: time, folder: Travel, title: Airport shuttle, label: departure, text: "Stop outside the library.\nLeaves at {fact}"}
  - {id: coach, kind: time, folder: Work, title: Offsite coach, label: departure, text: "Meet at gate 2.\nLeaves at {fact}"}
  - {id: sofa, kind: price, folder: Home, title: Sofa quote, label: quoted price, text: "Three seats, green velvet.\n{fact} with delivery"}
  - {id: painter, kind: price, folder: Home, title: Painter quote, label: quoted price, text: "Hall and stairs, 2 coats.\n{fact} in all"}
  - {id: garage, kind: price, folder: Personal, title: Car repair quote, label: quoted price, text: "Front brakes and oil.\n{fact} with labour"}
  - {id: drill, kind: person, folder: Home, title: Power drill, label: borrower, text: "Lent to {fact}, with the long bits."}
  - {id: tent, kind: person, folder: Travel, title: Tent, label: borrower, text: "Lent to {fact}. One peg was already bent."}
  - {id: projector, kind: person, folder: Work, title: Projector, label: borrower, text: "Lent to {fact}, without the remote."}
texts:
  - {id: pancakes, folder: Home, title: Pancakes, text: "200 g flour, 2 eggs, 300 ml milk. Rest the batter for half an hour."}
  - {id: window, folder: Home, title: Window sizes, text: "Bedroom 120 × 140\nKitchen 90 × 110"}
  - {id: retro, folder: Work, title: Team retro, text: "Fewer meetings. Write decisions down. Ship smaller changes."}
  - {id: talk, folder: Work, title: Talk outline, text: "Open with the customer's story, then three numbers, then the demo."}
  - {id: gifts, folder: Personal, title: Gift ideas, text: "A pottery class, wool socks, the big atlas."}
  - {id: quote, folder: "", title: Overheard, text: "A tidy desk is just a full drawer."}
  - {id: cafe, folder: Travel, title: Harbour cafe, text: "Blue door, upstairs. Ask for the cardamom bun."}
  - {id: run, folder: "", title: Running plan, text: "Two easy runs and one long one each week."}
  - {id: plants, folder: "", title: Plant care, text: "Fern likes shade. Cactus once a month."}
  - {id: story, folder: "", title: Story idea, text: "A lighthouse keeper who is afraid of the dark."}
lists:
  - {id: groceries, folder: Home, title: Groceries, items: [Milk, Eggs, Bread, Tomatoes, Rice, Apples, Yogurt, Spinach, Garlic, Honey, Tofu, Lemons]}
  - {id: packing, folder: Travel, title: Packing list, items: [Passport, Charger, Sunscreen, Raincoat, Toothbrush, Earplugs, Swimsuit, Sandals, Camera, Water bottle]}
  - {id: hardware, folder: Home, title: Hardware store, items: [Light bulbs, Batteries, Sandpaper, Wall hooks, Wood glue, Duct tape, Screws, Paintbrush, Fuses]}
  - {id: office, folder: Work, title: Office supplies, items: [Stapler, Envelopes, Markers, Toner, Scissors, Binders, Paper clips, Notepads, Labels]}
  - {id: party, folder: Personal, title: Party shopping, items: [Balloons, Candles, Napkins, Ice, Lemonade, Crisps, Paper cups, Cake, Streamers]}
new_titles: [Reminder to self, Weekend, Loose ends, Before Friday, Small jobs, Next week, Do not forget, Errands]
new_texts: [Return the library books, Book the window cleaner, Ask about the spare key, Renew the parking permit, Defrost the freezer, Order more coffee, Pump up the tyres, Post the birthday card]
new_items: [Matches, String, Soap, Tissues, Rubber gloves, Bin bags, Plasters, Torch, Sponges, Mints, Foil, Pencils, Shoelaces, Tea bags, Vinegar, Clothes pegs, Umbrella, Stamps, Chalk, Ribbon, Toothpicks, Comb]
new_folders: [Archive, Someday, Reference, Hobbies, Urgent, Shared, Ideas, Keep handy]
