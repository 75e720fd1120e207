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
