streets: [Alder Street, Beacon Street, Chapel Street, Market Street, Linden Street, Quay Street, Orchard Street, Willow Street]
avenues: [West Avenue, Mill Avenue, College Avenue, Central Parkway, Garden Avenue, Union Avenue, East Avenue]

categories:
  - {id: restaurant, name: Restaurants, one: Restaurant, icon: silverware-fork-knife, colour: "#e2680f", art: food}
  - {id: cafe, name: Coffee, one: Coffee shop, icon: coffee, colour: "#a5622b", art: food}
  - {id: hotel, name: Hotels, one: Hotel, icon: bed, colour: "#d6408b", art: city}
  - {id: grocery, name: Groceries, one: Grocery store, icon: cart, colour: "#2f74de", art: product}
  - {id: pharmacy, name: Pharmacies, one: Pharmacy, icon: pill, colour: "#d93c3c", art: product}
  - {id: fuel, name: Gas, one: Gas station, icon: gas-station, colour: "#5c62d6", art: city}
  - {id: museum, name: Museums, one: Museum, icon: bank, colour: "#128a9c", art: city}
  - {id: gym, name: Gyms, one: Gym, icon: dumbbell, colour: "#8250cf", art: product}
  - {id: park, name: Parks, one: Park, icon: tree, colour: "#2c8c46", art: landscape}

# Each phone gives these its own ratings, prices and hours.
catalogue:
  - {id: p0, name: Olive & Ember, category: restaurant, address: 188 Market Street, phone: 415-555-0111, x: 560, y: 420}
  - {id: p1, name: Saffron Table, category: restaurant, address: 11 Chapel Street, phone: 415-555-0148, x: 35, y: 300}
  - {id: p2, name: Noodle Harbor, category: restaurant, address: 187 Quay Street, phone: 415-555-0185, x: 560, y: 660}
  - {id: p3, name: Casa Lumbre, category: restaurant, address: 13 Willow Street, phone: 415-555-0122, x: 35, y: 900}
  - {id: p4, name: The Copper Pot, category: restaurant, address: 186 Linden Street, phone: 415-555-0159, x: 560, y: 540}
  - {id: p5, name: Sakura Garden, category: restaurant, address: 212 Willow Street, phone: 415-555-0196, x: 635, y: 900}
  - {id: p6, name: Trattoria Nonna, category: restaurant, address: 13 Quay Street, phone: 415-555-0133, x: 35, y: 660}
  - {id: p7, name: Green Fork, category: restaurant, address: 163 Linden Street, phone: 415-555-0170, x: 485, y: 540}
  - {id: p8, name: Smokehouse 21, category: restaurant, address: 113 Alder Street, phone: 415-555-0107, x: 335, y: 60}
  - {id: p9, name: Bay Leaf Bistro, category: restaurant, address: 86 Willow Street, phone: 415-555-0144, x: 260, y: 900}
  - {id: p10, name: Daily Grind House, category: cafe, address: 13 Alder Street, phone: 415-555-0181, x: 35, y: 60}
  - {id: p11, name: Little Wren Cafe, category: cafe, address: 112 Orchard Street, phone: 415-555-0118, x: 335, y: 780}
  - {id: p12, name: Fig & Foam, category: cafe, address: 63 Willow Street, phone: 415-555-0155, x: 185, y: 900}
  - {id: p13, name: Paper Cup, category: cafe, address: 188 Willow Street, phone: 415-555-0192, x: 560, y: 900}
  - {id: p14, name: Moonbean Roasters, category: cafe, address: 113 Linden Street, phone: 415-555-0129, x: 335, y: 540}
  - {id: p15, name: Corner Crumb, category: cafe, address: 186 Beacon Street, phone: 415-555-0166, x: 560, y: 180}
  - {id: p16, name: Amber Kettle, category: cafe, address: 138 Beacon Street, phone: 415-555-0103, x: 410, y: 180}
  - {id: p17, name: Hotel Marlowe, category: hotel, address: 138 Quay Street, phone: 415-555-0140, x: 410, y: 660}
  - {id: p18, name: Riverside Lodge, category: hotel, address: 136 Orchard Street, phone: 415-555-0177, x: 410, y: 780}
  - {id: p19, name: The Larch Inn, category: hotel, address: 88 Linden Street, phone: 415-555-0114, x: 260, y: 540}
  - {id: p20, name: Grand Meridian, category: hotel, address: 63 Orchard Street, phone: 415-555-0151, x: 185, y: 780}
  - {id: p21, name: Nest Hostel, category: hotel, address: 162 Willow Street, phone: 415-555-0188, x: 485, y: 900}
  - {id: p22, name: Harvest Basket, category: grocery, address: 62 Market Street, phone: 415-555-0125, x: 185, y: 420}
  - {id: p23, name: Pennywise Foods, category: grocery, address: 36 Willow Street, phone: 415-555-0162, x: 110, y: 900}
  - {id: p24, name: Fresh Acre, category: grocery, address: 11 Beacon Street, phone: 415-555-0199, x: 35, y: 180}
  - {id: p25, name: Uptown Pantry, category: grocery, address: 37 Orchard Street, phone: 415-555-0136, x: 110, y: 780}
  - {id: p26, name: Sunrise Grocer, category: grocery, address: 38 Quay Street, phone: 415-555-0173, x: 110, y: 660}
  - {id: p27, name: Wellspring Pharmacy, category: pharmacy, address: 62 Linden Street, phone: 415-555-0110, x: 185, y: 540}
  - {id: p28, name: Juniper Drugs, category: pharmacy, address: 36 Market Street, phone: 415-555-0147, x: 110, y: 420}
  - {id: p29, name: CarePoint Chemist, category: pharmacy, address: 162 Orchard Street, phone: 415-555-0184, x: 485, y: 780}
  - {id: p30, name: Bluebell Pharmacy, category: pharmacy, address: 211 Orchard Street, phone: 415-555-0121, x: 635, y: 780}
  - {id: p31, name: Voltway Fuel, category: fuel, address: 37 Beacon Street, phone: 415-555-0158, x: 110, y: 180}
  - {id: p32, name: Redline Gas, category: fuel, address: 61 Alder Street, phone: 415-555-0195, x: 185, y: 60}
  - {id: p33, name: Northstar Fuel, category: fuel, address: 86 Chapel Street, phone: 415-555-0132, x: 260, y: 300}
  - {id: p34, name: Pitstop Express, category: fuel, address: 37 Alder Street, phone: 415-555-0169, x: 110, y: 60}
  - {id: p35, name: Maritime Museum, category: museum, address: 87 Market Street, phone: 415-555-0106, x: 260, y: 420}
  - {id: p36, name: Clockwork Hall, category: museum, address: 112 Market Street, phone: 415-555-0143, x: 335, y: 420}
  - {id: p37, name: Modern Art House, category: museum, address: 211 Alder Street, phone: 415-555-0180, x: 635, y: 60}
  - {id: p38, name: Fossil Gallery, category: museum, address: 211 Beacon Street, phone: 415-555-0117, x: 635, y: 180}
  - {id: p39, name: Ironleaf Gym, category: gym, address: 13 Linden Street, phone: 415-555-0154, x: 35, y: 540}
  - {id: p40, name: Pulse Studio, category: gym, address: 13 Market Street, phone: 415-555-0191, x: 35, y: 420}
  - {id: p41, name: Summit Climbing, category: gym, address: 11 Orchard Street, phone: 415-555-0128, x: 35, y: 780}
  - {id: p42, name: Lotus Yoga Loft, category: gym, address: 212 Chapel Street, phone: 415-555-0165, x: 635, y: 300}
  - {id: p43, name: Heron Park, category: park, address: 72 Beacon Street, phone: 415-555-0102, x: 210, y: 180}
  - {id: p44, name: Founders Green, category: park, address: 172 Chapel Street, phone: 415-555-0139, x: 510, y: 300}
  - {id: p45, name: Rose Hill Gardens, category: park, address: 37 Linden Street, phone: 415-555-0176, x: 110, y: 540}
  - {id: p46, name: Cedar Common, category: park, address: 138 Willow Street, phone: 415-555-0113, x: 410, y: 900}

addresses:
  - {id: a0, name: 162 Beacon Street, x: 485, y: 180}
  - {id: a1, name: 113 Willow Street, x: 335, y: 900}
  - {id: a2, name: 61 Chapel Street, x: 185, y: 300}
  - {id: a3, name: 61 Quay Street, x: 185, y: 660}
  - {id: a4, name: 212 Quay Street, x: 635, y: 660}
  - {id: a5, name: 111 Beacon Street, x: 335, y: 180}
  - {id: a6, name: 86 Alder Street, x: 260, y: 60}
  - {id: a7, name: 211 Market Street, x: 635, y: 420}
  - {id: a8, name: 188 Orchard Street, x: 560, y: 780}
  - {id: a9, name: 188 Alder Street, x: 560, y: 60}
  - {id: a10, name: 86 Orchard Street, x: 260, y: 780}
  - {id: a11, name: 111 Chapel Street, x: 335, y: 300}
  - {id: a12, name: 162 Quay Street, x: 485, y: 660}
  - {id: a13, name: 162 Alder Street, x: 485, y: 60}

areas:
  - {id: z0, name: Old Town, megabytes: 84, x: 360, y: 420}
  - {id: z1, name: Northgate, megabytes: 132, x: 360, y: 120}
  - {id: z2, name: University Hill, megabytes: 57, x: 180, y: 240}
  - {id: z3, name: Harborside, megabytes: 96, x: 540, y: 660}
  - {id: z4, name: Westfield, megabytes: 148, x: 120, y: 480}
  - {id: z5, name: Southbank, megabytes: 71, x: 300, y: 840}
  - {id: z6, name: East Meadows, megabytes: 119, x: 600, y: 300}
  - {id: z7, name: Orchard Heights, megabytes: 43, x: 560, y: 860}

list_names:
  - Date night
  - Rainy days
  - With the kids
  - Weekend plans
  - For visitors
  - Near the office
  - Cheap and good
  - Birthday ideas
  - Quiet corners
  - Summer outings

praise:
  - Friendly staff and spotless inside
  - Worth the trip across town
  - My favorite in the neighborhood
  - Easy to find and never too busy
  - Better than I expected
  - Would happily come back
  - Lovely on a weekday morning
  - Everything was well looked after

gripes:
  - Too crowded on weekends
  - Parking was a struggle
  - Fine but nothing special
  - Had to wait far too long
  - Could use a good clean
  - Noisier than I would like
