"""Studies with people: any study as a questionnaire, and responses that were collected elsewhere.

`startup` opens a study for serving, and `app` makes a web application of it. `participant_pages`
has the routes, `participant_path` decides which page comes next, `seating` assigns conditions and
items, and `screens` and `forms` make each page. `importing` adds responses from a file.
"""
