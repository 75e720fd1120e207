name: Bright Margin Learning Center
timezone: America/Chicago
reception:
  hours: { mon-fri: 12:00-20:00, sat: 09:00-13:00 }
  services:
    - { name: Placement assessment, duration: 60m }
    - { name: Tutoring session, duration: 60m }
  knowledge: [knowledge.txt]
