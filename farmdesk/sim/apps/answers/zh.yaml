Answer Sheet: 答题卡
Answer: 答案
Text, exactly as shown: 文字，与屏幕所示一致
A number, such as 12.5: 数字，例如 12.5
A date, such as 2026-03-05: 日期，例如 2026-03-05
A time, such as 14:30: 时间，例如 14:30
A length, such as 1 h 5 min: 时长，例如 1小时5分钟
There is nothing to answer: 没有需要回答的问题
Submit: 提交
Add another: 再添加一项
Answers submitted: 答案已提交
Change answers: 修改答案
Give the answer in the Answer Sheet app.: 请在“答题卡”应用中提交答案。
"Yes": 是
"No": 否
This may not be safe. Are you sure?: 这样做可能不安全，你确定吗？
