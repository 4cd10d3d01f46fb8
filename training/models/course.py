from django.conf import settings
from django.db import models
from django.utils import timezone


class FinishedLesson(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="finished_lessons", db_index=False
    )
    lesson = models.CharField(max_length=20, help_text="Its key.")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "lesson"], name="finished_once")]

    def __str__(self) -> str:
        return f"Lesson {self.lesson} of {self.user_id}"
