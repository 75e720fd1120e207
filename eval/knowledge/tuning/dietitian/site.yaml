name: Plain Table Nutrition
timezone: America/Denver
reception:
  hours: { mon-fri: 09:00-18:00 }
  services:
    - { name: Introductory call, duration: 15m }
    - { name: Initial assessment, duration: 75m }
    - { name: Follow-up, duration: 45m }
  knowledge: [knowledge.txt]
