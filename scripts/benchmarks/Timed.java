import java.io.*;
import java.util.Random;
import weka.classifiers.Classifier;
import weka.core.*;

/**
 * For each line "scheme TAB file", runs 10 folds at 20% class noise. Answers with this thread's CPU
 * seconds, which leave out the JVM's compiler and collector, and the correct predictions.
 * A numeric class gets no noise, and a prediction of it is correct if it is off by less than 1.
 */
public class Timed {
  public static void main(String[] args) throws Exception {
    var clock = java.lang.management.ManagementFactory.getThreadMXBean();
    var input = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null; ) {
      String[] job = line.split("\t");
      var data = new Instances(new BufferedReader(new FileReader(job[1])));
      data.setClassIndex(data.numAttributes() - 1);
      boolean isNominal = data.classAttribute().isNominal();
      var noise = new weka.filters.unsupervised.attribute.AddNoise();
      noise.setOptions(Utils.splitOptions("-C last -P 20 -S 1"));
      if (isNominal) {
        noise.setInputFormat(data);
        data = weka.filters.Filter.useFilter(data, noise);
      }
      var models = new Classifier[10];
      for (int fold = 0; fold < 10; fold++) models[fold] = make(job[0]);

      long start = clock.getCurrentThreadCpuTime();
      var random = new Random(1);
      data.randomize(random);
      data.stratify(10);
      int correct = 0;
      for (int fold = 0; fold < 10; fold++) {
        models[fold].buildClassifier(data.trainCV(10, fold, random));
        for (Instance row : data.testCV(10, fold)) {
          double label = row.classValue();
          row.setClassMissing();
          double[] answer = models[fold].distributionForInstance(row);
          if (Math.abs((isNominal ? Utils.maxIndex(answer) : answer[0]) - label) < 1) correct++;
        }
        models[fold] = null;
      }
      System.out.println("answer " + (clock.getCurrentThreadCpuTime() - start) / 1e9 + " " + correct);
    }
  }

  static Classifier make(String scheme) throws Exception {
    String[] words = Utils.splitOptions(scheme);
    var model = (Classifier) Class.forName(words[0]).getConstructor().newInstance();
    words[0] = "";
    ((OptionHandler) model).setOptions(words);
    return model;
  }
}
