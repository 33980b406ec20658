categories:
  - {id: groceries, name: Groceries, icon: basket, colour: "#3f9142"}
  - {id: dining, name: Eating out, icon: silverware-fork-knife, colour: "#e0701a"}
  - {id: transport, name: Transport, icon: bus, colour: "#2f7bd9"}
  - {id: shopping, name: Shopping, icon: shopping, colour: "#d2457f"}
  - {id: leisure, name: Leisure, icon: ticket, colour: "#8a55d1"}
  - {id: health, name: Health, icon: heart-pulse, colour: "#d64545"}
  - {id: travel, name: Travel, icon: train, colour: "#1595a8"}
  - {id: bills, name: Utilities, icon: receipt-text, colour: "#a67c00"}
  - {id: people, name: Transfers, icon: account-arrow-right, colour: "#4f63c9"}
  - {id: account, name: Own accounts, icon: bank, colour: "#5f7169"}
months:
  - {id: "1", name: January}
  - {id: "2", name: February}
  - {id: "3", name: March}
  - {id: "4", name: April}
  - {id: "5", name: May}
  - {id: "6", name: June}
  - {id: "7", name: July}
  - {id: "8", name: August}
  - {id: "9", name: September}
  - {id: "10", name: October}
  - {id: "11", name: November}
  - {id: "12", name: December}
merchants:
  - {name: Greenbarrow, code: groceries, least: 14, most: 95}
  - {name: Pantry Lane, code: groceries, least: 11, most: 70}
  - {name: Oakmill Bakery, code: groceries, least: 4, most: 19}
  - {name: Harbor Fish Co., code: groceries, least: 12, most: 44}
  - {name: Brewhaven, code: dining, least: 3, most: 14}
  - {name: Noodle Yard, code: dining, least: 22, most: 68}
  - {name: Casa Limone, code: dining, least: 36, most: 98}
  - {name: Saffron Table, code: dining, least: 30, most: 96}
  - {name: Taco Comet, code: dining, least: 21, most: 48}
  - {name: Cabhop, code: transport, least: 8, most: 42}
  - {name: Metro Transit, code: transport, least: 2, most: 30}
  - {name: Voltway Fuel, code: transport, least: 25, most: 75}
  - {name: Stridewell, code: shopping, least: 35, most: 140}
  - {name: Inkleaf Books, code: shopping, least: 9, most: 52}
  - {name: Bolt & Bracket, code: shopping, least: 6, most: 88}
  - {name: Fernly Florist, code: shopping, least: 15, most: 60}
  - {name: Lumen Cinema, code: leisure, least: 12, most: 46}
  - {name: Tenpin Alley, code: leisure, least: 20, most: 72}
  - {name: Cragside Gym, code: leisure, least: 15, most: 55}
  - {name: Elm Pharmacy, code: health, least: 5, most: 48}
  - {name: Clearview Optics, code: health, least: 30, most: 160}
  - {name: Driftwood Inn, code: travel, least: 80, most: 220}
billers:
  - {name: Brightgrid, service: Electricity, icon: flash, least: 48, most: 130}
  - {name: Clearspring, service: Water, icon: water, least: 22, most: 60}
  - {name: Hearthline, service: Gas, icon: fire, least: 30, most: 95}
  - {name: Fibrenest, service: Internet, icon: router-wireless, least: 35, most: 75}
  - {name: Skylark Mobile, service: Phone plan, icon: cellphone, least: 18, most: 55}
  - {name: Safeharbor, service: Insurance, icon: shield-home, least: 40, most: 110}
  - {name: Tidy Town, service: Waste, icon: recycle, least: 12, most: 30}
  - {name: Parkwise, service: Parking, icon: parking, least: 25, most: 90}
card_names: [Alder Debit, Summit Credit, Harbor Everyday, Juniper Rewards, Meridian Gold, Oakline Saver, Pioneer Plus, Tern Miles]
pots:
  - {name: Holiday, icon: beach}
  - {name: Rainy day, icon: umbrella}
  - {name: New laptop, icon: laptop}
  - {name: Wedding, icon: ring}
  - {name: Bicycle, icon: bike}
  - {name: Gifts, icon: gift}
  - {name: Car repairs, icon: car-wrench}
  - {name: Guitar, icon: guitar-acoustic}
  - {name: Camera, icon: camera}
  - {name: Sofa, icon: sofa}
  - {name: Tuition, icon: school}
  - {name: Puppy, icon: dog}
notes: [
  Pizza night, Taxi home, Concert tickets, Birthday gift, Coffee beans, Cabin weekend, Lunch on Friday, Book club,
  Football pitch, Karaoke, Dog sitting, Picnic food, Museum entry, Ferry fare, Paint and brushes, Hotpot dinner,
  Tennis court, Flowers for Mom, Office party, Ski hire,
]
