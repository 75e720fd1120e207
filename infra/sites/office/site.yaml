# A fictional office whose callbox dials Vapi. With no `hours`, the door is answered at all times.
name: Harbor Street Studio
timezone: America/New_York
office_phone: "+17275550100" # where visitors go when the door cannot decide

door:
  callers: ["+17275550111"] # the callbox; any other caller is put through to the office
  digits: "1" # the key that releases the door
