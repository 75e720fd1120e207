# A made-up business, for its personas to ring.
name: Harbor Street Studio
languages: [en, es]
timezone: America/New_York
country: US
office_phone: "+17275550100"
door:
  callers: ["+17275550111"]
