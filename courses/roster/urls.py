from django.urls import path

from courses.roster.views import course, importing, joining, person, students

urlpatterns = [
    path("new-course/", course.new_course, name="new_course"),
    path("join/", joining.by_code, name="join"),
    path("join/<slug:key>/", joining.by_link, name="join_link"),
    path("invitation/<int:user_id>/<slug:token>/", joining.by_invitation, name="invitation"),
    path("courses/<slug:course>/settings/", course.course_settings, name="course_settings"),
    path("courses/<slug:course>/settings/section/", course.section, name="section"),
    path("courses/<slug:course>/staff/", course.staff, name="staff"),
    path("courses/<slug:course>/roster/", students.roster, name="roster"),
    path("courses/<slug:course>/roster/students.csv", students.download, name="roster_download"),
    path("courses/<slug:course>/roster/links.csv", students.links, name="roster_links"),
    path("courses/<slug:course>/roster/mail/", students.mail, name="roster_mail"),
    path("courses/<slug:course>/roster/admission/", students.admission, name="roster_admission"),
    path("courses/<slug:course>/roster/import/", importing.import_roster, name="roster_import"),
    path("courses/<slug:course>/roster/<int:person>/", person.details, name="person"),
    path("courses/<slug:course>/roster/<int:person>/mail/", person.mail, name="person_mail"),
    path("courses/<slug:course>/roster/<int:person>/act/", person.act, name="person_act"),
    path("courses/<slug:course>/roster/<int:person>/erase/", person.erase, name="person_erase"),
    path("courses/<slug:course>/roster/<int:person>/data.json", person.data, name="person_data"),
]
