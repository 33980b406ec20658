# A value in a unit is (value + offset) * size of its kind's first.
units:
  - {id: m, code: length, name: Meters, size: "1", offset: "0"}
  - {id: km, code: length, name: Kilometers, size: "1000", offset: "0"}
  - {id: cm, code: length, name: Centimeters, size: "0.01", offset: "0"}
  - {id: mi, code: length, name: Miles, size: "1609.344", offset: "0"}
  - {id: yd, code: length, name: Yards, size: "0.9144", offset: "0"}
  - {id: ft, code: length, name: Feet, size: "0.3048", offset: "0"}
  - {id: in, code: length, name: Inches, size: "0.0254", offset: "0"}
  - {id: kg, code: weight, name: Kilograms, size: "1", offset: "0"}
  - {id: g, code: weight, name: Grams, size: "0.001", offset: "0"}
  - {id: lb, code: weight, name: Pounds, size: "0.45359237", offset: "0"}
  - {id: oz, code: weight, name: Ounces, size: "0.028349523125", offset: "0"}
  - {id: l, code: volume, name: Liters, size: "1", offset: "0"}
  - {id: ml, code: volume, name: Milliliters, size: "0.001", offset: "0"}
  - {id: gal, code: volume, name: US gallons, size: "3.785411784", offset: "0"}
  - {id: cup, code: volume, name: US cups, size: "0.2365882365", offset: "0"}
  - {id: c, code: temperature, name: Celsius, size: "1", offset: "0"}
  - {id: f, code: temperature, name: Fahrenheit, size: 5/9, offset: "-32"}
  - {id: k, code: temperature, name: Kelvin, size: "1", offset: "-273.15"}
names: [Rent share, Paint budget, Fuel per month, Holiday fund, Fence length, Gift pool, Tile count, Weekly shop, Bike repair, Club fees]
