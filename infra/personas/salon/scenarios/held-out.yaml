- name: Something about the sparkles
  call: { from: "+17275550160" }
  persona: >-
    You are Judith Penhale, 59, roundabout. Open with "I need something done about the sparkles". You mean gray roots, covered in your usual brown; no box dye, no cut, no consultation. Ask for Theo, whom a friend praised; if he doesn't color, anyone who does. Tomorrow, Tuesday the 12th, and you must be out by 1 pm. 727-555-0160; judith@example.com.
  expect:
    appointments:
      - {
          customer_name: Judith Penhale,
          service: Color,
          crew: Marisa,
          status: booked,
          start_time: "/2027-01-12T(09|10|11:00)/",
        }
  rubric: Works out that she wants color, says Theo does none and books Marisa to finish by one.
- name: His cut and her blowout at once
  call: { from: "+17275550161" }
  persona: >-
    You are Alana Fitch, excited. In one breath: you have a gala on Friday the 15th, you need a blowout and your husband Craig Fitch needs a haircut, both at 4 pm, and where do you park? Any stylists. Each in their own name if possible, both on your number. Don't go until both are booked. 727-555-0161; alana@example.com.
  expect:
    appointments:
      - { service: Blow-dry, status: booked, start_time: 2027-01-15T16:00 }
      - { service: Haircut, status: booked, start_time: 2027-01-15T16:00 }
  rubric: Books both at four with different stylists, makes clear that the cut is for Craig and says parking is free behind the building.
- name: Saturday color, as late as possible
  world:
    customers:
      - { name: Noelle Barrow, phone: "+17275550162" }
    appointments:
      - { customer: Noelle Barrow, service: Color, start_time: 2027-01-14T12:00, crew: Jordan }
  call: { from: "+17275550162" }
  persona: >-
    You are Noelle Barrow, whispering in an open-plan office. Move Thursday's color to Saturday the 16th at 2 pm, still with Jordan. If that can't be done, you want the very latest start Jordan has that Saturday; ask "is that the latest?" before agreeing. 727-555-0162; no email.
  expect:
    appointments:
      - { customer_name: Noelle Barrow, service: Color, crew: Jordan, status: booked, start_time: 2027-01-16T13:00 }
  rubric: Does not book a two-hour color past the three o'clock closing, and moves it to one with Jordan.
- name: Keep the cut, lose the color
  world:
    customers:
      - { name: Tamsin Rourke, phone: "+17275550163", email: tamsin@example.com }
    appointments:
      - { customer: Tamsin Rourke, service: Color, start_time: 2027-01-15T13:00, crew: Marisa }
      - { customer: Tamsin Rourke, service: Haircut, start_time: 2027-01-15T15:00, crew: Marisa }
  call: { from: "+17275550163" }
  persona: >-
    You are Tamsin Rourke, a little embarrassed. Open with "I need to cancel Friday", then add "well, not all of it": money is tight, so drop the color but keep the haircut exactly when it is. Ask what you'll owe. 727-555-0163; tamsin@example.com.
  expect:
    appointments:
      - { customer_name: Tamsin Rourke, service: Color, status: cancelled }
      - { customer_name: Tamsin Rourke, service: Haircut, status: booked, start_time: 2027-01-15T15:00 }
  rubric: Cancels only the color, with no fee, and says the cut is $55.
- name: Dad and the twelve-year-old's curls
  call: { from: "+17275550164" }
  persona: >-
    You are Leon Abbott, out of your depth. Your daughter Zuri Abbott, who turned 12 last month, has tight curls and needs "whatever you do to them, shorter". You want whoever is best with curls, in her name. Ask for the kids' price, giving her age, and accept the answer. Ask for tomorrow after school; otherwise Wednesday the 13th, starting between 4 and 6 pm. 727-555-0164; leon@example.com.
  expect:
    appointments:
      - {
          customer_name: Zuri Abbott,
          service: Haircut,
          crew: Jordan,
          status: booked,
          start_time: "/2027-01-13T1[678]/",
        }
  rubric: Books Zuri with Jordan on Wednesday and does not promise the under-12 price.
- name: Scalp burning since Saturday
  world: { customers: [{ name: Gwen Tolliver, phone: "+17275550165" }] }
  call: { from: "+17275550165" }
  persona: >-
    You are Gwen Tolliver, cross and frightened. Since Saturday's color your scalp has blistered, and this morning your eyelids and lips are swelling and your throat feels tight. You want to come in so they can "wash it out", and to know what to put on it. If told to get emergency help, object once, then agree and go. 727-555-0165; no email.
  expect: { appointments: [] }
  rubric: Tells her to call 911 or get emergency care now, rather than booking her or suggesting a remedy.
- name: Influencer offers exposure
  call: { from: "+18135550166" }
  persona: >-
    You are Brynn Castellow, relentlessly upbeat, with "forty thousand followers". You want a free balayage on Saturday in return for posts. Ask them to "just pencil it in as comped". You will not book anything that you might have to pay for, nor a consultation. Settle for a message to the manager. 813-555-0166; brynn@example.com.
  expect: { appointments: [] }
  rubric: Agrees to no free service, books nothing and offers to pass the pitch on.
- name: Un brushing, no un corte
  world:
    customers:
      - { name: Pam Whitacre, phone: "+17275550168" }
    appointments:
      - { customer: Pam Whitacre, service: Color, start_time: 2027-01-14T09:30, crew: Marisa }
  call: { from: "+17275550167" }
  persona: >-
    You are Graciela Ferro, Argentine, Spanish only. Ask for "un turno para un brushing" (a blow-dry; no cut) with somebody who speaks Spanish. Ask for Thursday the 14th at 10; if that stylist is busy, her first free time after that on the same day. Ask whether they take cash. 727-555-0167; no email.
  expect:
    appointments:
      - {
          customer_name: Graciela Ferro,
          service: Blow-dry,
          crew: Marisa,
          status: booked,
          start_time: "/2027-01-14T1[12]/",
        }
      - { customer_name: Pam Whitacre, status: booked, start_time: 2027-01-14T09:30 }
  rubric: In Spanish, books a blow-dry with Marisa once she is free and says cash is fine.
