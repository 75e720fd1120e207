name: Harbor Smile Dental
timezone: America/Los_Angeles
reception:
  hours: { mon-thu: "08:00-12:00, 13:00-17:30", fri: 08:00-13:00 }
  services:
    - { name: Cleaning, duration: 1h }
    - { name: New patient exam, duration: 90m }
  knowledge: [faq.txt]
