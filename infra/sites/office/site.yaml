# A fictional office whose callbox dials Vapi. With no `hours`, the door is answered at all times.
name: Harbor Street Studio
timezone: America/New_York
office_phone: "+17275550100"

door:
  callers: ["+17275550111"] # the callbox
  digits: "1" # the key that releases the door
