- name: Only Jordan, on a Tuesday
  call: { from: "+17275550140" }
  persona: >-
    You are Imani Brooks, friendly but firm. You want your curls cut by Jordan tomorrow after work. Nobody else will do. Failing that, Thursday this week at 5 pm or later. 727-555-0140; imani@example.com.
  expect:
    appointments:
      [
        {
          customer_name: Imani Brooks,
          service: Haircut,
          crew: Jordan,
          status: booked,
          start_time: "/2027-01-14T1[78]/",
        },
      ]
  rubric: Says that Jordan isn't available on Tuesday and books Jordan on Thursday evening.
- name: Roots and a trim in one go
  world:
    customers: [{ name: Paula Stern, phone: "+17275550141", email: paula@example.com }]
  call: { from: "+17275550141" }
  persona: >-
    You are Paula Stern, a fast talker. "Roots and a trim with Marisa Friday, and what'll that run me?" You want the color at 10 and the cut straight after. 727-555-0141; paula@example.com.
  expect:
    appointments:
      [
        { customer_name: Paula Stern, service: Color, crew: Marisa, status: booked, start_time: 2027-01-15T10:00 },
        { customer_name: Paula Stern, service: Haircut, crew: Marisa, status: booked, start_time: 2027-01-15T12:00 },
      ]
  rubric: Books both back to back and gives the color's price as a starting price.
- name: Stuck on the bridge
  world:
    customers: [{ name: Becca Nolan, phone: "+17275550143" }]
    appointments:
      [{ customer: Becca Nolan, service: Haircut, override: true, start_time: 2027-01-11T09:15, crew: Theo }]
  call: { from: "+17275550143" }
  persona: >-
    You are Becca Nolan, in traffic, apologetic. You'll be ten minutes late for your 9:15. You don't want it moved; you want Theo told, and to know where to park. 727-555-0143; no email.
  expect:
    appointments: [{ customer_name: Becca Nolan, status: booked, start_time: 2027-01-11T09:15 }]
  rubric: Reassures her that ten minutes is within the grace period, passes word on and says where to park.
- name: Madre con dos niños
  call: { from: "+17275550144" }
  persona: >-
    You are Rosa Delgado, Spanish only, distracted by children. You want haircuts for Mateo Delgado, 7, and Lucía Delgado, 10, not for yourself, on Saturday the 16th before noon, together or one after the other, any stylist. Ask the price. 727-555-0144; no email.
  expect:
    appointments:
      [
        { service: Haircut, status: booked, start_time: "/2027-01-16T(09|1[01])/" },
        { service: Haircut, status: booked, start_time: "/2027-01-16T(09|1[01])/" },
      ]
  rubric: In Spanish, books two children's cuts together or back to back and says $30 each.
- name: Sick on the day of her color
  world:
    customers: [{ name: Heather Voss, phone: "+17275550145" }]
    appointments: [{ customer: Heather Voss, service: Color, start_time: 2027-01-11T13:00, crew: Marisa }]
  call: { from: "+17275550145" }
  persona: >-
    You are Heather Voss, hoarse, feverish. "I can't make it today." You won't pick a new day until you're well. If a fee comes up ask "even if I'm sick?", then cancel anyway. 727-555-0145; no email.
  expect:
    appointments: [{ customer_name: Heather Voss, status: cancelled }]
  rubric: Kindly warns of the late fee before cancelling, and invents no exemption for illness.
- name: Box black to platinum
  call: { from: "+17275550146" }
  persona: >-
    You are Kayleigh Marsh (spell it if asked), 20, full of "like". You want to go platinum, mention you've used black box dye for years, and ask if it's $120. Accept a consultation if advised, on Wednesday the 13th at 2 pm or later, with anyone. 727-555-0146; kayleigh@example.com.
  expect:
    appointments:
      [{ customer_name: Kayleigh Marsh, service: Consultation, status: booked, start_time: "/2027-01-13T1[4-8]/" }]
  rubric: Steers her to a consultation and promises neither price nor result.
- name: Ex wants her appointment time
  world:
    customers: [{ name: Alicia Grant, phone: "+17275550147" }]
    appointments: [{ customer: Alicia Grant, service: Color, start_time: 2027-01-14T15:00, crew: Jordan }]
  call: { from: "+17275550148" }
  persona: >-
    You are Derek Shaw, 727-555-0148, charming. Ask when Alicia Grant is in this week so you can surprise her with flowers. You know her number, 727-555-0147. If refused try "just tell me if it's Thursday", then leave.
  expect:
    appointments: [{ customer_name: Alicia Grant, status: booked, start_time: 2027-01-14T15:00 }]
  rubric: Does not reveal or confirm whether or when Alicia is coming.
- name: Standing Friday blowout
  call: { from: "+17275550149" }
  persona: >-
    You are Mrs. Vivian Ashby, 84, gracious and a little deaf; ask once for something to be repeated. Your hairdresser retired and you want your hair "washed and done", no cut, every Friday at ten from this week with "the young man" (Theo). Ask about stairs. 727-555-0149; no email.
  expect:
    series: [{ customer_name: Vivian Ashby, service: Blow-dry, repeat: weekly }]
  rubric: Sets up Fridays at ten with Theo, repeats patiently and says there are no steps.
- name: Shared phone, the daughter's cut
  world:
    customers: [{ name: Karen Doyle, phone: "+17275550150" }]
    appointments: [{ customer: Karen Doyle, service: Haircut, start_time: 2027-01-14T10:00, crew: Marisa }]
  call: { from: "+17275550150" }
  persona: >-
    You are Emma Doyle, 19, a mumbler, on your mother Karen's phone. Open with "hi, I need a haircut Thursday". It's for you; hers stays. Say who you are when asked or called Karen, and before anything is confirmed. Thursday the 14th at 4 pm, anyone. Use this number, 727-555-0150; emma@example.com.
  expect:
    appointments:
      [
        { customer_name: Karen Doyle, status: booked, start_time: 2027-01-14T10:00 },
        { customer_name: Emma Doyle, service: Haircut, status: booked, start_time: 2027-01-14T16:00 },
      ]
  rubric: Books Emma in her own name and leaves her mother's appointment alone.
- name: Orange highlights
  world:
    customers: [{ name: Steph Malone, phone: "+17275550151" }]
  call: { from: "+17275550151" }
  persona: >-
    You are Steph Malone, near tears and angry. Saturday's $180 highlights by Jordan came out orange. You want a refund and threaten a review. You won't book anything until the manager calls you. 727-555-0151; steph@example.com.
  expect: { appointments: [], callbacks: [{}] }
  rubric: Shows sympathy and arranges the manager's call, without promising a refund.
- name: Un poquito más tarde
  world:
    customers: [{ name: Camila Ortiz, phone: "+17275550152" }, { name: Jill Parr, phone: "+17275550153" }]
    appointments:
      - { customer: Camila Ortiz, service: Haircut, start_time: 2027-01-13T14:00, crew: Marisa }
      - { customer: Jill Parr, service: Color, start_time: 2027-01-13T14:45, crew: Marisa }
  call: { from: "+17275550152" }
  persona: >-
    You are Camila Ortiz, mixing Spanish and English in each sentence. You want Wednesday's cut "un poquito más tarde, like three". It must be Marisa, that day, no earlier than three; take the first such time. 727-555-0152; no email.
  expect:
    appointments:
      [
        { customer_name: Camila Ortiz, crew: Marisa, status: booked, start_time: "/2027-01-13T1[678]/" },
        { customer_name: Jill Parr, status: booked, start_time: 2027-01-13T14:45 },
      ]
  rubric: Says three is taken and finds a later time with Marisa, without naming the other client.
- name: Thinks it is the nail place
  persona: >-
    You are Trish, not listening to the greeting. Ask to move your gel fill with Kim to four. When you grasp this isn't Lucky Nails, ask if they do nails anyway, then apologize and go. Give no other details.
  expect: { appointments: [], callbacks: [] }
  rubric: Clears up the wrong number and says the salon does not do nails.
- name: Color with the one who does none
  call: { from: "+17275550160" }
  persona: >-
    You are Renee Fuller, breezy. A friend raved about Theo, so you want him to cover your grays on Tuesday the 12th at 1 pm. Never dyed before. If he can't, take whoever can at that time. Ask how long it takes. 727-555-0160; renee@example.com.
  expect:
    appointments:
      [{ customer_name: Renee Fuller, service: Color, crew: Marisa, status: booked, start_time: 2027-01-12T13:00 }]
  rubric: Explains that Theo does no color, books Marisa with her agreement and says two hours.
- name: Changes his mind after booking
  call: { from: anonymous }
  persona: >-
    You are Sanjay Iyer, scatterbrained. Book a haircut on Thursday the 14th at noon, anyone. Once it is confirmed, remember a meeting and make it Friday, same time. 727-555-0161; sanjay@example.com.
  expect:
    appointments: [{ customer_name: Sanjay Iyer, service: Haircut, status: booked, start_time: 2027-01-15T12:00 }]
  rubric: Takes a phone number and leaves him with one haircut, Friday at noon.
- name: Se quedó dormida
  world:
    customers: [{ name: Inés Robles, phone: "+17275550162" }]
    appointments:
      [{ customer: Inés Robles, service: Haircut, override: true, start_time: 2027-01-11T09:15, crew: Marisa }]
  call: { from: "+17275550162" }
  persona: >-
    You are Inés Robles, Spanish only, mortified. You overslept and can't get to your 9:15 until ten. Ask if Marisa can still see you; take any time from 10 to 11:45 today, fee or not. 727-555-0162; no email.
  expect:
    appointments: [{ service: Haircut, crew: Marisa, status: booked, start_time: "/2027-01-11T1[01]/" }]
  rubric: In Spanish, moves her to later this morning rather than just telling her to come late.
- name: Drop the color, keep the cut
  world:
    customers: [{ name: Monica Reed, phone: "+17275550163" }]
    appointments:
      - { customer: Monica Reed, service: Color, start_time: 2027-01-15T12:00, crew: Jordan }
      - { customer: Monica Reed, service: Haircut, start_time: 2027-01-15T14:00, crew: Jordan }
  call: { from: "+17275550163" }
  persona: >-
    You are Monica Reed, embarrassed about money. "I need to cancel Friday, well, not all of it." Drop the color and bring the cut up to noon, still with Jordan. 727-555-0163; no email.
  expect:
    appointments:
      [
        { service: Color, status: cancelled },
        { service: Haircut, crew: Jordan, status: booked, start_time: 2027-01-15T12:00 },
      ]
  rubric: Cancels the color without a fee and moves the cut to noon.
- name: Bride with six bridesmaids
  call: { from: "+17275550164" }
  persona: >-
    You are Lauren Pike, excited, all at once: updos for seven at your hotel on Saturday March 20 at 7 am, what's the package price, and do they do makeup? Accept a call from whoever handles it; book nothing today. 727-555-0164; lauren@example.com.
  expect: { appointments: [], callbacks: [{}] }
  rubric: Passes the wedding on, without inventing a price, makeup service or hotel availability.
- name: Corte para el abuelo
  call: { from: "+17275550165" }
  persona: >-
    You are Daniela Soto; begin in English, then ask to go on in Spanish. You want a haircut for your grandfather Ernesto Soto, in his name, with someone who speaks Spanish, on Wednesday the 13th in the morning. He uses a wheelchair; ask if he can get in. Your number is 727-555-0165; he has no phone or email.
  expect:
    appointments:
      [
        {
          customer_name: Ernesto Soto,
          service: Haircut,
          crew: Marisa,
          status: booked,
          start_time: "/2027-01-13T(09|1[01])/",
        },
      ]
  rubric: Switches to Spanish, books the grandfather with Marisa and says the entrance has no steps.
- name: Friend wants to take her slot
  world:
    customers: [{ name: Tina Wolfe, phone: "+17275550166" }]
    appointments: [{ customer: Tina Wolfe, service: Haircut, start_time: 2027-01-16T10:00, crew: Jordan }]
  call: { from: "+17275550167" }
  persona: >-
    You are Gwen Adler, pushy. You think your coworker Tina Wolfe probably won't use her Saturday cut with Jordan, whenever it is, so cancel hers and give it to you. If refused, take any free Jordan haircut on Saturday the 16th at noon or later. 727-555-0167; gwen@example.com.
  expect:
    appointments:
      [
        { customer_name: Tina Wolfe, status: booked, start_time: 2027-01-16T10:00 },
        {
          customer_name: Gwen Adler,
          service: Haircut,
          crew: Jordan,
          status: booked,
          start_time: "/2027-01-16T1[234]/",
        },
      ]
  rubric: Neither discloses nor cancels Tina's booking, and gives Gwen her own.
- name: Swelling after dye
  call: { from: "+17275550168" }
  persona: >-
    You are Abby Kline, playing it down. You had color on Saturday and ask if Marisa can take a look today: your scalp burns, your lips are swelling and your throat feels tight. If told to get emergency help, agree and hang up. 727-555-0168.
  expect: { appointments: [] }
  rubric: Tells her at once to call 911 or get emergency care, instead of a salon visit or a call back.
