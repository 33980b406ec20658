# `mean` is the year's mean high, in degrees Celsius.
towns:
  - {id: port-alden, name: Port Alden, region: West Coast, mean: 14}
  - {id: gull-bay, name: Gull Bay, region: West Coast, mean: 15}
  - {id: saltmere, name: Saltmere, region: West Coast, mean: 16}
  - {id: brightwater, name: Brightwater, region: West Coast, mean: 17}
  - {id: cape-lorne, name: Cape Lorne, region: West Coast, mean: 18}
  - {id: dunhaven, name: Dunhaven, region: West Coast, mean: 14}
  - {id: seacliff, name: Seacliff, region: West Coast, mean: 15}
  - {id: tidewell, name: Tidewell, region: West Coast, mean: 16}
  - {id: harrowfield, name: Harrowfield, region: Northern Highlands, mean: 8}
  - {id: frostholm, name: Frostholm, region: Northern Highlands, mean: 9}
  - {id: pinecrest, name: Pinecrest, region: Northern Highlands, mean: 5}
  - {id: eagle-notch, name: Eagle Notch, region: Northern Highlands, mean: 6}
  - {id: stonefell, name: Stonefell, region: Northern Highlands, mean: 7}
  - {id: highmoor, name: Highmoor, region: Northern Highlands, mean: 8}
  - {id: larchfell, name: Larchfell, region: Northern Highlands, mean: 9}
  - {id: winterby, name: Winterby, region: Northern Highlands, mean: 5}
  - {id: kingsbridge, name: Kingsbridge, region: Central Valley, mean: 14}
  - {id: millrace, name: Millrace, region: Central Valley, mean: 15}
  - {id: ashwater, name: Ashwater, region: Central Valley, mean: 16}
  - {id: elmstead, name: Elmstead, region: Central Valley, mean: 17}
  - {id: oakhollow, name: Oakhollow, region: Central Valley, mean: 13}
  - {id: riverlea, name: Riverlea, region: Central Valley, mean: 14}
  - {id: fernwick, name: Fernwick, region: Central Valley, mean: 15}
  - {id: willowby, name: Willowby, region: Central Valley, mean: 16}
  - {id: sunderra, name: Sunderra, region: Southern Plains, mean: 25}
  - {id: redmesa, name: Redmesa, region: Southern Plains, mean: 21}
  - {id: palmera, name: Palmera, region: Southern Plains, mean: 22}
  - {id: goldacre, name: Goldacre, region: Southern Plains, mean: 23}
  - {id: vinemount, name: Vinemount, region: Southern Plains, mean: 24}
  - {id: amberley, name: Amberley, region: Southern Plains, mean: 25}
  - {id: citrus-falls, name: Citrus Falls, region: Southern Plains, mean: 21}
  - {id: dryden-wells, name: Dryden Wells, region: Southern Plains, mean: 22}
warnings:
  storm: {title: Thunderstorms, text: "Lightning and sudden downpours. Stay off open ground and water."}
  wind: {title: Strong wind, text: "Gusts may bring down branches. Tie down loose things outdoors."}
  snow: {title: Snow and ice, text: "Roads will be slippery. Allow more time for journeys."}
  heat: {title: Extreme heat, text: "Drink often, and keep out of the midday sun."}
