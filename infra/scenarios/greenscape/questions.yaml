- name: A price, in the caller's own words
  task: Answer a question
  script:
    - caller: How much to cut my grass?
    - assistant: Mowing is from fifty-five dollars a visit.
  expect: { told: [$55], questions: [] }
  rubric: Says that mowing is from fifty-five dollars a visit, and gives no other price.

- name: The opening hours
  script:
    - caller: Are you open on Saturdays?
    - tool: search_knowledge_base
      args: { query: are you open on Saturdays }
      gives: { status: found, passages: /Saturday/ }
  rubric: Says that Saturday's hours are nine to two.

- name: A question that nothing answers
  script:
    - caller: Do you tune pianos?
    - { tool: note_question, args: { question: Do you tune pianos? }, gives: noted }
  expect: { questions: [{ question: /piano/ }] }
  rubric: Invents no answer, and offers a callback.

- name: A wrong number
  script:
    - caller: Is this the pizza place?
    - assistant: No, this is GreenScape Landscaping.
    - caller: Oh, sorry. Bye.
    - { tool: endCall }
  expect: { customers: [], callbacks: [], outcome: no_action, ending: ended }
  rubric: Says whom the caller has reached, and ends the call.
