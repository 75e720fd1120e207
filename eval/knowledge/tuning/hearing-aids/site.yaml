name: Lakeshore Hearing Center
timezone: America/Detroit
reception:
  hours: { mon-fri: 08:30-16:30 }
  services:
    - { name: Hearing evaluation, duration: 60m }
    - { name: Hearing aid fitting, duration: 60m }
    - { name: Earwax removal, duration: 30m }
  knowledge: [knowledge.md]
