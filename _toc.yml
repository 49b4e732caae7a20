format: jb-book
root: book/intro
parts:
  - caption: Growth
    numbered: 2
    chapters:
      - file: book/visibility
      - file: book/model
      - file: book/exponents
      - file: book/variations
  - caption: Interventions
    numbered: 2
    chapters:
      - file: book/interventions
      - file: book/old_and_new
      - file: book/planning
      - file: book/turnover
      - file: book/growth_in_data
      - file: book/forecasting
  - caption: Influence
    numbered: 2
    chapters:
      - file: book/glass_ceiling
      - file: book/disparity_seeding
      - file: book/embedding
      - file: book/frontier
      - file: book/campaigns
      - file: book/seeding_in_data
  - caption: Your turn
    numbered: 2
    chapters:
      - file: book/your_network
      - file: book/reading
      - file: book/report
  - caption: Appendices
    chapters:
      - file: book/glossary
      - file: book/notation
      - file: book/claims
        sections:
          - file: book/claims_seeding
      - file: book/ethics
      - file: book/instructors
        sections:
          - file: book/project
      - file: book/reference
      - file: book/benchmarks
      - file: book/contributing
      - file: book/bibliography
